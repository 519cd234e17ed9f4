#pragma once

#include <cmath>
#include <limits>
#include "render/kernel/iterate/quadratic.hpp"
#include "render/kernel/iterate/skip.hpp"

namespace mandelscope {

/// An upper bound on a sum of powers of two, whatever their range and number.
struct PowerSum {
  std::uint64_t units = 0;
  int exponent = zero_exponent;  ///< Of one unit.

  MANDELSCOPE_PORTABLE void add(int log2_term) {
    constexpr int kept_bits = 28;
    if (const int excess = log2_term - kept_bits - exponent; excess > 0) {
      units = (excess < 64 ? units >> excess : 0) + 1;
      exponent += excess;
    }
    units += std::uint64_t{1} << (log2_term > exponent ? log2_term - exponent : 0);
  }

  /// The sum times 2^log2_factor; infinite if that is beyond floats.
  MANDELSCOPE_PORTABLE float scaled(int log2_factor) const {
    return ldexpf(static_cast<float>(units), exponent + log2_factor);
  }
};

/// Watches a pixel's orbit, from any step on, for proof that it has an attracting cycle.
///
/// It takes the value u nearest 0 as its anchor, and multiplies up the derivative A of all steps after the
/// one from u. If those steps lead to w, they take any v near u to w + A(v² − u²)(1 + η). Here |η| ≤ x / (1 −
/// x), where x is |v² − u²| times the sum of |Aᵢ| / 2|wᵢ| over the steps. Scaled by A, that is a step of z² +
/// c′, with a known error. If it takes a disc about the fixed point of z² + c′ into itself, error and
/// rounding included, the disc holds an attracting cycle. Every attracting cycle draws in the orbit of 0, so
/// the pixel is in the Mandelbrot set, long before its own orbit has settled. In a Julia set, the pixel's
/// orbit has to be in the disc itself.
template <class Real>
class AttractionProbe {
 public:
  static constexpr bool is_idle = false;

  MANDELSCOPE_PORTABLE explicit AttractionProbe(bool julia) : julia_(julia) { lose_track(); }

  MANDELSCOPE_PORTABLE void lose_track() { anchor_.exponent = no_anchor; }

  /// Before the step from Z + z.
  MANDELSCOPE_PORTABLE bool sees_cycle_at_step(Complex<Real> reference, Complex<Real> z) {
    return sees_cycle(widen(reference + z), widen(z).exponent + 1 - std::numeric_limits<Real>::digits);
  }

  /// Before a skip that is valid for z, and whose derivative by u is `slope`.
  MANDELSCOPE_PORTABLE bool sees_cycle_at_skip(const Skip<Real>& skip, const Wide<Real>& slope,
                                               const Wide<Real>& z) {
    if (sees_cycle(normalised(skip.z() + z), z.exponent + log2_skip_error)) return true;
    // The entry's bound keeps its sum of |Aᵢ| / 2|wᵢ| under 2^(−8.7 − u_bound), and a mantissa is under
    // 2^1.5.
    if (skip.length > 1) curvature_.add(derivative_.exponent - 7 - skip.u_bound);
    derivative_ = normalised(derivative_ * slope);
    return false;
  }

 private:
  static constexpr int no_anchor = -zero_exponent;
  static constexpr int log2_skip_error = -23;

  /// `log2_error` is the rounding error that a step adds to w.
  MANDELSCOPE_PORTABLE bool sees_cycle(const Wide<Real>& w, int log2_error) {
    if (anchor_.exponent != no_anchor) {
      variance_.add(2 * (log2_error - derivative_.exponent));
      const int log2_larger = w.exponent > anchor_.exponent ? w.exponent : anchor_.exponent;
      // An escaped orbit overflows, and then proves nothing.
      if (w.exponent > 1) {
        lose_track();
        return false;
      }
      if (derivative_.exponent + log2_larger < 1 && has_trapping_disc(w)) return true;
      // The orbit is drawn somewhere else than to the anchor, which was only on the way there.
      if (derivative_.exponent + log2_larger < -6) lose_track();
    }
    if (w.exponent < anchor_.exponent) {
      anchor_ = w;
      derivative_ = {{1, 0}, 0};
      curvature_ = variance_ = {};
      return false;
    }
    curvature_.add(derivative_.exponent - w.exponent + 1);
    derivative_ = normalised(derivative_ * Quadratic::derivative(w));
    return false;
  }

  MANDELSCOPE_PORTABLE bool has_trapping_disc(const Wide<Real>& w) const {
    const auto scaled = [this](const Wide<Real>& z) { return complex_cast<float>(narrow(derivative_ * z)); };
    const auto size = [](Complex<float> z) { return sqrtf(norm(z)); };
    const Complex<float> u = scaled(anchor_);
    const Complex<float> image = scaled(w);
    const Complex<float> minus_square = u * u * -1.0F;
    const Complex<float> fixed = attracting_fixed_point(image + minus_square);
    const float multiplier = 2 * size(fixed);
    const float curvature =
        curvature_.scaled(-2 * derivative_.exponent) / static_cast<float>(norm(derivative_.mantissa));
    const float radius = (1 - multiplier) / (4 * (1 + curvature));
    const float image_radius = (multiplier + radius) * radius;
    const float spread = size(fixed * fixed + minus_square) + image_radius;  // bounds |v² − u²|
    const float x = curvature * spread;
    constexpr float derivative_error = 0x1p-9F;  // what a billion roundings of floats come to
    // Sixteen standard deviations of the orbit's rounding, and that of the floats here.
    const float noise = 16 * static_cast<float>(norm(derivative_.mantissa)) *
                            sqrtf(variance_.scaled(4 * derivative_.exponent)) +
                        0x1p-20F;
    const float error = spread * (x / (1 - x) + derivative_error) + noise;
    return radius > 0 && x < 0.5F && image_radius + error < radius &&
           (!julia_ || size(image + fixed * -1.0F) + noise < radius);
  }

  /// (1 − √(1 − 4c)) / 2: the only one of z² + c that can attract.
  static MANDELSCOPE_PORTABLE Complex<float> attracting_fixed_point(Complex<float> c) {
    const Complex<float> square{1 - 4 * c.re, -4 * c.im};
    const float larger = sqrtf((sqrtf(norm(square)) + fabsf(square.re)) / 2);
    const float smaller = fabsf(square.im) / (2 * larger);
    return {(1 - (square.re >= 0 ? larger : smaller)) / 2,
            -copysignf(square.re >= 0 ? smaller : larger, square.im) / 2};
  }

  Wide<Real> anchor_;
  Wide<Real> derivative_;
  PowerSum curvature_;  ///< Σ |Aᵢ| / 2|wᵢ|
  PowerSum variance_;   ///< Σ (rounding error / |Aᵢ|)²
  bool julia_;
};

}  // namespace mandelscope
