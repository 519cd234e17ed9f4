#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "render/numbers/complex.hpp"

namespace mandelscope {

/// The exponent of zero: far below any number in use, and small enough that sums of a few do not overflow.
inline constexpr int zero_exponent = -(1 << 28);

/// The bits of |x| that hold its exponent and the top of its mantissa. They are ordered as |x| is.
MANDELSCOPE_PORTABLE int magnitude_bits(float x) {
  std::int32_t bits = 0;
  memcpy(&bits, &x, sizeof bits);
  return bits & 0x7FFFFFFF;
}

MANDELSCOPE_PORTABLE int magnitude_bits(double x) {
  std::int64_t bits = 0;
  memcpy(&bits, &x, sizeof bits);
  return static_cast<int>(bits >> 32) & 0x7FFFFFFF;
}

/// The same for ‖z‖, the larger of |re| and |im|.
template <class Real>
MANDELSCOPE_PORTABLE int magnitude_bits(Complex<Real> z) {
#if defined(__CUDA_ARCH__) || defined(__NVPTX__)
  // Read as floats, the same bits take one instruction, and none of the double pipeline's time.
  const auto top = [](Real x) {
    if constexpr (sizeof(Real) == 4) {
      return x;
    } else {
      return __builtin_bit_cast(float, static_cast<int>(__builtin_bit_cast(std::int64_t, x) >> 32));
    }
  };
  return __builtin_bit_cast(int, fmaxf(fabsf(top(z.re)), fabsf(top(z.im))));
#else
  return std::max(magnitude_bits(z.re), magnitude_bits(z.im));
#endif
}

template <class Real>
inline constexpr int exponent_bias = sizeof(Real) == 4 ? 127 : 1023;

/// Where the exponent lies in `magnitude_bits`.
template <class Real>
inline constexpr int exponent_shift = sizeof(Real) == 4 ? 23 : 20;

/// 2^k for k up to the type's largest exponent; 0 below its smallest.
template <class Real>
MANDELSCOPE_PORTABLE Real power_of_two(int k) {
  const int field = std::max(k + exponent_bias<Real>, 0);
  Real result;
  if constexpr (sizeof(Real) == 4) {
    const std::int32_t bits = field << 23;
    memcpy(&result, &bits, sizeof bits);
  } else {
    const std::int64_t bits = std::int64_t{field << 20} << 32;
    memcpy(static_cast<void*>(&result), &bits, sizeof bits);
  }
  return result;
}

/// mantissa · 2^exponent, which other programs call floatexp. Sums and products leave the mantissa as it
/// comes; `normalised` brings ‖mantissa‖ back into [1, 2), which is due after every few of them.
template <class Real>
struct Wide {
  Complex<Real> mantissa{0, 0};
  int exponent = zero_exponent;
};

/// ⌊log₂‖z‖⌋, or about `zero_exponent` for zero.
template <class Real>
MANDELSCOPE_PORTABLE int floor_log2(const Wide<Real>& z) {
  const int field = magnitude_bits(z.mantissa) >> exponent_shift<Real>;
  return field == 0 ? zero_exponent : z.exponent + field - exponent_bias<Real>;
}

template <class Real>
MANDELSCOPE_PORTABLE Wide<Real> normalised(const Wide<Real>& z) {
  const int field = magnitude_bits(z.mantissa) >> exponent_shift<Real>;
  const int shift = field - exponent_bias<Real>;
  const int exponent = z.exponent + shift;
  return {z.mantissa * power_of_two<Real>(-shift),
          field == 0 || exponent < zero_exponent ? zero_exponent : exponent};
}

template <class Real>
MANDELSCOPE_PORTABLE Wide<Real> widen(Complex<Real> z) {
  return normalised(Wide<Real>{z, 0});
}

/// In hardware numbers: 0 below their range. `z` must not be above it.
template <class Real>
MANDELSCOPE_PORTABLE Complex<Real> narrow(const Wide<Real>& z) {
  return z.mantissa * power_of_two<Real>(z.exponent < exponent_bias<Real> ? z.exponent : exponent_bias<Real>);
}

template <class To, class From>
MANDELSCOPE_PORTABLE Wide<To> wide_cast(const Wide<From>& z) {
  return {complex_cast<To>(z.mantissa), z.exponent};
}

template <class Real>
MANDELSCOPE_PORTABLE Wide<Real> operator*(const Wide<Real>& a, const Wide<Real>& b) {
  return {a.mantissa * b.mantissa, a.exponent + b.exponent};
}

template <class Real>
MANDELSCOPE_PORTABLE Wide<Real> operator+(const Wide<Real>& a, const Wide<Real>& b) {
  const int exponent = a.exponent > b.exponent ? a.exponent : b.exponent;
  const Real to_a = power_of_two<Real>(a.exponent - exponent);
  const Complex<Real> rest = b.mantissa * power_of_two<Real>(b.exponent - exponent);
  return {{mul_add(a.mantissa.re, to_a, rest.re), mul_add(a.mantissa.im, to_a, rest.im)}, exponent};
}

template <class Real>
MANDELSCOPE_PORTABLE Wide<Real> operator-(const Wide<Real>& z) {
  return {{-z.mantissa.re, -z.mantissa.im}, z.exponent};
}

template <class Real>
MANDELSCOPE_PORTABLE Wide<Real> twice(const Wide<Real>& z) {
  return {z.mantissa, z.exponent + 1};
}

/// 1/z, for z normalised and not zero.
template <class Real>
MANDELSCOPE_PORTABLE Wide<Real> reciprocal(const Wide<Real>& z) {
  return normalised(
      Wide<Real>{Complex<Real>{z.mantissa.re, -z.mantissa.im} * (1 / norm(z.mantissa)), -z.exponent});
}

/// ‖a‖ < ‖b‖, for both normalised.
template <class Real>
MANDELSCOPE_PORTABLE bool smaller(const Wide<Real>& a, const Wide<Real>& b) {
  return a.exponent < b.exponent ||
         (a.exponent == b.exponent && magnitude_bits(a.mantissa) < magnitude_bits(b.mantissa));
}

/// An offset in the plane, however small.
using Offset = Wide<double>;

/// log₂|z|; about `zero_exponent` for zero.
inline double log2_abs(const Offset& z) {
  const Offset unit = normalised(z);
  return unit.exponent == zero_exponent ? zero_exponent
                                        : unit.exponent + 0.5 * std::log2(norm(unit.mantissa));
}

/// log₂‖z‖, up to 0.09 too low, without a logarithm.
inline double rough_log2(const Offset& z) {
  const int bits = magnitude_bits(z.mantissa);
  return bits == 0 ? zero_exponent : z.exponent + bits * 0x1p-20 - exponent_bias<double>;
}

/// The real number 2^log2.
inline Offset exp2_wide(double log2) {
  const double whole = std::floor(log2);
  return {{std::exp2(log2 - whole), 0}, static_cast<int>(whole)};
}

}  // namespace mandelscope
