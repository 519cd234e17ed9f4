#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "render/formula/formula.hpp"
#include "render/portable.hpp"

namespace mandelscope {

/// What a fold does to one component. Each member is a number's sign bit or 0, so that folding takes one
/// logical instruction and no branch.
struct AxisFold {
  std::uint32_t bars;
  std::uint32_t minus;
};

struct FoldCode {
  AxisFold x;
  AxisFold y;
};

/// A FormulaStep as kernels read it.
struct StepCode {
  FoldCode before;
  FoldCode after;
  int power;
  bool folds_after;
};

inline FoldCode code_of(const Fold& fold) {
  const auto sign_if = [](bool is_set) { return is_set ? 0x8000'0000U : 0U; };
  return {{sign_if(fold.abs_x), sign_if(fold.negate_x)}, {sign_if(fold.abs_y), sign_if(fold.negate_y)}};
}

inline StepCode code_of(const FormulaStep& step) {
  return {code_of(step.before), code_of(step.after), step.power, step.after != Fold{}};
}

/// The 32 bits that begin with the sign.
template <class Real>
MANDELSCOPE_PORTABLE std::uint32_t top_word(Real x) {
  std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t> bits = 0;
  memcpy(&bits, &x, sizeof bits);
  return static_cast<std::uint32_t>(bits >> (8 * sizeof bits - 32));
}

// The CPU back end has the next three for its vectors too.

/// `value` times the slope, 1 or −1, that the fold has at `at`.
template <std::floating_point Real>
MANDELSCOPE_PORTABLE Real times_slope(Real value, Real at, AxisFold fold) {
  const std::uint32_t flip = (top_word(at) & fold.bars) ^ fold.minus;
  std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t> bits = 0;
  memcpy(&bits, &value, sizeof bits);
  bits ^= decltype(bits){flip} << (8 * sizeof bits - 32);
  memcpy(&value, &bits, sizeof bits);
  return value;
}

/// That slope itself. It takes one logical instruction, and a card has fewer units for those than for
/// products.
template <std::floating_point Real>
MANDELSCOPE_PORTABLE Real slope_at(Real at, AxisFold fold) {
  std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t> bits =
      (top_word(at) & fold.bars) ^ (fold.minus | top_word(Real(1)));
  bits <<= 8 * sizeof bits - 32;
  Real slope = 0;
  memcpy(&slope, &bits, sizeof bits);
  return slope;
}

/// A whole number, of the same type as the first argument.
template <std::floating_point Real>
MANDELSCOPE_PORTABLE Real constant_like(Real /*model*/, int value) {
  return static_cast<Real>(value);
}

}  // namespace mandelscope
