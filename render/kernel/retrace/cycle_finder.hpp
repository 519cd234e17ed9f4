#pragma once

#include "render/kernel/retrace/orbit_queries.hpp"
#include "render/kernel/retrace/walk.hpp"

namespace mandelscope {

/// Finds the cycle that attracts the orbit of 0. Its period is one of the steps at which that orbit comes
/// nearer 0 than ever before. For each of those, Newton's method finds a cycle, which attracts if its
/// multiplier is less than 1 in size.
template <class Iterator>
class CycleFinder {
 public:
  using Real = typename Iterator::Real;
  using Constant = typename Iterator::Constant;

  /// A pixel is given up after so many steps and skips, which keeps launches short.
  static constexpr int most_work = 1 << 16;

  MANDELSCOPE_PORTABLE explicit CycleFinder(const Iterator& iterator) : iterator_(iterator) {}

  /// Deep within a bulb, skips can pass over its shallow dips. An orbit that is plainly attracted, and has
  /// shown no cycle, is therefore searched again without them.
  MANDELSCOPE_PORTABLE Cycle find(const Constant& c, bool with_distance) {
    for (bool step_by_step = false;; step_by_step = true) {
      work_ = 0;
      const Cycle cycle = search(c, with_distance, step_by_step);
      if (cycle.period > 0 || step_by_step || !Iterator::is_perturbed || !is_attracted_) return cycle;
    }
  }

 private:
  using Path = Walk<Iterator, Tracking::derivative>;
  static constexpr int escaped_exponent = 2;
  static constexpr int search_cost = 4;  // so that Newton's passes have work left

  MANDELSCOPE_PORTABLE Cycle search(const Constant& c, bool with_distance, bool step_by_step) {
    const std::int64_t longest = std::min<std::int64_t>(iterator_.escape.limit, 0x7FFF'FFFF);
    const int power = step_code(iterator_, 0).power;
    Path orbit(iterator_, c, Path::start(iterator_, Wide<Real>{}));
    Wide<Real> nearest{{1, 0}, escaped_exponent};
    while (orbit.count() < longest && work_ < most_work) {
      const bool is_first = orbit.count() == 0;
      orbit.advance(is_first || step_by_step ? 1 : longest - orbit.count(), true);
      if (is_first) orbit.restart_slope();
      work_ += search_cost;
      const Wide<Real> w = orbit.value();
      if (w.exponent >= escaped_exponent) return {};
      if (!is_shorter(w, nearest) || orbit.count() % cycle_length(iterator_) != 0) continue;
      clearance_ = nearest.exponent;
      nearest = w;
      // Rescaled to a step of the formula itself, w is that step's constant, and must lie within 2 of 0.
      if (w.exponent + orbit.slope().exponent / (power - 1) > 2) continue;
      if (const Cycle cycle = tried(c, static_cast<int>(orbit.count()), w, with_distance); cycle.period > 0)
        return cycle;
    }
    is_attracted_ = orbit.slope().exponent < 0;
    return {};
  }

  static MANDELSCOPE_PORTABLE bool is_shorter(const Wide<Real>& a, const Wide<Real>& b) {
    const int apart = std::min(std::max(a.exponent - b.exponent, -2), 2);
    return norm(a.mantissa) * power_of_two<Real>(2 * apart) < norm(b.mantissa);
  }

  /// The distance is (1 − |λ|²) over the slope of |λ|, which the two neighbouring pixels give.
  MANDELSCOPE_PORTABLE Cycle tried(const Constant& c, int period, Wide<Real> z, bool with_distance) {
    Cycle cycle;
    Complex<Real> own{0, 0};
    Real steepness = 0;
    for (int side = 0; side < (with_distance ? 3 : 1); ++side) {
      Complex<Real> multiplier{0, 0};
      const bool found = solve(side == 0 ? c : beside(c, side == 1), period, z, multiplier);
      if (side == 0) {
        if (!found || !(norm(multiplier) < 1)) return {};
        cycle = {complex_cast<float>(multiplier), period};
        own = multiplier;
      } else {
        steepness += found ? squared_change(own, multiplier) : 1;
      }
    }
    if (with_distance)
      cycle.distance = static_cast<float>((1 - norm(own)) / std::sqrt(steepness + Real(1e-30)));
    return cycle;
  }

  /// Of |λ|. For z² + c, λ is analytic and gives that even at a nucleus. Elsewhere, λ jumps at folds.
  static MANDELSCOPE_PORTABLE Real squared_change(Complex<Real> from, Complex<Real> to) {
    if constexpr (Iterator::is_hybrid) {
      const Real change = std::sqrt(norm(to)) - std::sqrt(norm(from));
      return change * change;
    } else {
      return norm(Complex<Real>{to.re - from.re, to.im - from.im}) / 2;
    }
  }

  MANDELSCOPE_PORTABLE Constant beside(const Constant& c, bool to_the_right) const {
    const Complex<Real> side = to_the_right ? iterator_.mapping.right : iterator_.mapping.down;
    if constexpr (Iterator::is_perturbed) {
      return normalised(c + Wide<Real>{side, iterator_.exponent});
    } else {
      return c + side;
    }
  }

  /// Moves `z` to a point of a cycle of this period. Returns whether it got there. The cycle's derivative is
  /// a scaled rotation or reflection, and `multiplier` is what it makes of 1. If the cycle turns out to be
  /// a shorter one that is gone round several times, `period` becomes that one's.
  MANDELSCOPE_PORTABLE bool solve(const Constant& c, int& period, Wide<Real>& z, Complex<Real>& multiplier) {
    constexpr int most_passes = 16;
    constexpr Real settled = 0x1p-20;  // the squared change; the next would be about that small itself
    for (int pass = 0; pass < most_passes; ++pass) {
      Path orbit(iterator_, c, Path::start(iterator_, z));
      while (orbit.count() < period) {
        orbit.advance(period - orbit.count());
        if (++work_ > most_work || orbit.value().exponent >= escaped_exponent) return false;
        if (orbit.count() < period && has_come_round(orbit, z, period))
          period = static_cast<int>(orbit.count());
      }
      const WideMatrix<Real> wide_slope = orbit.slope();
      if (wide_slope.exponent > 8) return false;
      const Matrix<Real> slope = narrow(wide_slope);
      const Complex<Real> change{slope.x.re - multiplier.re, slope.x.im - multiplier.im};
      multiplier = slope.x;
      const Wide<Real> miss = normalised(orbit.value() + -z);
      if (pass > 0 && norm(change) < settled && miss.exponent < clearance_ - 3) return true;
      // (1 − slope)⁻¹, as its adjugate over its determinant.
      const Matrix<Real> adjugate{{1 - slope.y.im, slope.x.im}, {slope.y.re, 1 - slope.x.re}};
      const Real determinant = adjugate.x.re * adjugate.y.im - adjugate.x.im * adjugate.y.re;
      if (!(std::abs(determinant) > Real(1e-12))) return false;
      z = normalised(z + WideMatrix<Real>{scaled(adjugate, 1 / determinant), 0} * miss);
    }
    return false;
  }

  MANDELSCOPE_PORTABLE bool has_come_round(const Path& orbit, const Wide<Real>& start, int period) const {
    constexpr int agreeing_bits = 9;
    const Wide<Real> w = orbit.value();
    return w.exponent <= start.exponent + 1 &&
           normalised(w + -start).exponent < start.exponent - agreeing_bits && period % orbit.count() == 0 &&
           orbit.count() % cycle_length(iterator_) == 0;
  }

  const Iterator& iterator_;
  int work_ = 0;
  bool is_attracted_ = false;
  int clearance_ = 0;  ///< The exponent of the dip before. The other points of a cycle lie no nearer 0.
};

}  // namespace mandelscope
