#pragma once

#include <utility>

#include "render/kernel/retrace/cycle_finder.hpp"
#include "render/kernel/retrace/statistics.hpp"

namespace mandelscope {

/// An iterator that also answers OrbitQueries. It iterates as `Base` does, with every shortcut, and keeps two
/// checkpoints on the way. Once a pixel's count is known, it walks the last steps again from one of them. So
/// a statistic is exact whatever was skipped, and its cost does not grow with the count.
template <class Base>
struct Retracing : Base {
  using Real = typename Base::Real;
  using Constant = typename Base::Constant;
  using Path = Walk<Base, Tracking::none>;
  /// Short, since a checkpoint can only be set between rounds.
  static constexpr int longest_round = 64;

  /// `older` lies at least `span` steps before the pixel, or at its start.
  struct State : Base::State {
    typename Path::Place older, newer;
  };

  OrbitQueries queries;
  int span;                 ///< The most steps that a statistic reads.
  bool needs_power;         ///< One of them is the triangle average.
  Complex<float> c_origin;  ///< What a pixel's constant is measured from.

  MANDELSCOPE_PORTABLE PixelStatus begin(State& state, GridPoint point, const Constant& c,
                                         std::uint32_t& work) const {
    state.older = state.newer = Path::start(*this, point);
    return Base::begin(state, point, c, work);
  }

  static MANDELSCOPE_PORTABLE int round_length(const State& state) {
    return std::min(Base::round_length(state), int{longest_round});
  }

  template <int run, class... Observer>
  MANDELSCOPE_PORTABLE PixelStatus advance(State& state, const Constant& c, int steps, std::uint32_t& work,
                                           Observer&&... observer) const {
    const PixelStatus status =
        Base::template advance<run>(state, c, steps, work, std::forward<Observer>(observer)...);
    if (status == PixelStatus::running) set_checkpoint(state);
    return status;
  }

  /// For a pixel that is still running.
  MANDELSCOPE_PORTABLE void set_checkpoint(State& state) const {
    if (state.count - state.newer.count < span) return;
    state.older = state.newer;
    state.newer = Path::place_of(*this, state);
  }

  /// For a pixel that `finish` has taken to `escaped`, its first value outside the radius.
  template <class Escaped>
  MANDELSCOPE_PORTABLE LayerValues statistics(const State& state, const Constant& c, const Escaped& escaped,
                                              float fraction) const {
    const std::int64_t first = state.count - span;
    // A choice between two references would move the whole state out of a card's registers.
    typename Path::Place from = state.older;
    if (state.newer.count <= first) from = state.newer;
    Path path(*this, c, from);
    if constexpr (Base::is_perturbed && !Base::is_hybrid) path.expect_escape_at(state.count);
    OrbitTerm term{wide_cast<float>(path.value()), {}, c_origin + in_floats(c), 0};
    StatisticSum
        sums[max_layers];  // NOLINT(modernize-avoid-c-arrays): std::array's members are not device code
    for (std::int64_t count = path.count(); count < state.count;) {
      const bool is_read = count >= first;
      if (is_read && needs_power) term.power = power_of(step_code(*this, count), term.w);
      if (++count < state.count) {
        path.advance(is_read ? 1 : first - path.count());
        count = path.count();
        term.w = wide_cast<float>(path.value());
        // A chaotic orbit that is taken another way may escape sooner.
        if (term.w.exponent > log2_farthest) break;
      } else {
        term.w = value_of(escaped);
      }
      if (!is_read) continue;
      term.age = static_cast<float>(static_cast<int>(state.count - count)) + fraction;
      MANDELSCOPE_UNROLL
      for (int layer = 0; layer < max_layers; ++layer) {
        if (is_statistic(queries.statistics[layer].source)) sums[layer].add(queries.statistics[layer], term);
      }
    }
    LayerValues results{};
    MANDELSCOPE_UNROLL
    for (int layer = 0; layer < max_layers; ++layer)
      results.of[layer] = sums[layer].result(queries.statistics[layer].source);
    return results;
  }

  /// For a pixel that has not escaped. A Julia set's pixels all share their cycles, and get none.
  MANDELSCOPE_PORTABLE Cycle cycle(const Constant& c) const {
    if (queries.interior == Interior::flat || this->julia) return {};
    return CycleFinder<Base>(*this).find(c, queries.interior == Interior::distance);
  }

 private:
  static constexpr int log2_farthest = 31;  // past any escape radius

  static MANDELSCOPE_PORTABLE Wide<float> value_of(Complex<Real> w) { return wide_cast<float>(widen(w)); }
  static MANDELSCOPE_PORTABLE Wide<float> value_of(const EscapedOrbit<Real>& orbit) {
    return wide_cast<float>(orbit.z);
  }

  static MANDELSCOPE_PORTABLE Complex<float> in_floats(const Constant& c) {
    if constexpr (Base::is_perturbed) {
      return narrow(wide_cast<float>(c));
    } else {
      return complex_cast<float>(c);
    }
  }

  static MANDELSCOPE_PORTABLE Wide<float> power_of(const StepCode& code, const Wide<float>& w) {
    using Step = FoldedPower<>;
    const Complex<float> power = Step::raised(Step::folded(code.before, w.mantissa), code.power);
    return normalised(Wide<float>{Step::folded(code.after, power),
                                  saturated_exponent(std::int64_t{w.exponent} * code.power)});
  }
};

template <class Iterator>
inline constexpr bool is_retracing = false;
template <class Base>
inline constexpr bool is_retracing<Retracing<Base>> = true;

}  // namespace mandelscope
