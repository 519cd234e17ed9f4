#pragma once

#include "render/kernel/iterate/direct.hpp"
#include "render/kernel/iterate/orbit_tail.hpp"
#include "render/kernel/iterate/skip.hpp"

namespace mandelscope {

/// The observer that looks at nothing. AttractionProbe is the other.
struct Unobserved {
  static constexpr bool is_idle = true;

  MANDELSCOPE_PORTABLE void lose_track() {}
  template <class Real>
  MANDELSCOPE_PORTABLE bool sees_cycle_at_skip(const Skip<Real>& /*skip*/, const Wide<Real>& /*slope*/,
                                               const Wide<Real>& /*z*/) {
    return false;
  }
};

/// Iterates each pixel's difference z from a reference orbit Z, and rebases whenever Z + z is nearer 0 than
/// z is. A pixel passes through three phases, in order: the minibrot loop, the skip table's stages in wide
/// numbers, and plain steps in hardware numbers. In a long orbit it may also replay the tail from
/// waypoints, until it next rebases. docs/method.md has the reasoning.
template <class RealType, Tracking tracked>
struct Perturbation {
  using Real = RealType;
  using Constant = Wide<Real>;
  static constexpr Tracking tracking = tracked;
  static constexpr bool is_perturbed = true;
  static constexpr bool is_hybrid = false;
  static constexpr int longest_round = 512;
  static constexpr int steps_between_clocks = 512;

  using WideTracker = Tracker<tracking, Wide<Real>>;

  enum class Phase { minibrot, stages, plain, replay };

  struct State {
    /// The mantissas of z and its slope. In the minibrot loop they hold w and its slope.
    DirectOrbit<Real, tracking> orbit;
    Complex<Real> remembered;
    std::int64_t count;
    int exponent;
    Tracker<tracking, int> slope_exponents;
    int index;  ///< Into the table, the orbit or the waypoints.
    int remembered_index;
    int remembered_exponent;
    Phase phase;
  };

  EscapeTest<Real> escape;
  PixelMapping<Real> mapping;  ///< From the reference point, in units of 2^exponent.
  int exponent;
  bool julia;
  Wide<Real> c_slope;  ///< One pixel for the Mandelbrot set, 0 for a Julia set.
  bool test_cardioid;
  bool find_cycles;

  /// The orbit of 0, to which pixels rebase. For a Julia set the centre's orbit follows it.
  DevicePointer<const Complex<Real>> orbit;
  int orbit_ends[2];  // NOLINT(modernize-avoid-c-arrays): std::array's members are not device code
  /// For each value of the orbit: while the magnitude bits of z and c are below this, the next run can
  /// neither escape nor need rebasing.
  DevicePointer<const int> reach;
  DevicePointer<const Skip<Real>> table;
  int first_entry;    ///< Or ~(an index into the orbit), where pixels cannot skip at all.
  int restart_entry;  ///< Where a pixel goes on after rebasing.
  MinibrotLoop<Real> minibrot;
  EdgeTest<Real> edge;
  OrbitTail tail;

  MANDELSCOPE_PORTABLE Wide<Real> offset(GridPoint point) const {
    return normalised(Wide<Real>{mapping.at(point), exponent});
  }

  MANDELSCOPE_PORTABLE Constant constant(GridPoint point) const {
    return julia ? Wide<Real>{} : offset(point);
  }

  MANDELSCOPE_PORTABLE PixelStatus begin(State& state, GridPoint point, const Constant& c,
                                         std::uint32_t& /*work*/) const {
    state = {};
    state.remembered = nowhere<Real>();
    if (edge.has_escaped(julia ? offset(point) : c)) {
      state.phase = Phase::plain;
      state.count = edge.count;
      state.orbit.z = edge.value;
      for_each_slope<tracking>([this](Complex<Real>& slope) { slope = edge.slope; }, state.orbit);
      return PixelStatus::escaping;
    }
    WideTracker tracker{};
    if (julia) {
      for_each_slope<tracking>(
          [this](Wide<Real>& slope) {
            slope = normalised(Wide<Real>{mapping.right, exponent});
          },
          tracker);
    }
    leave_skips(state, first_entry, julia ? offset(point) : Wide<Real>{}, tracker);
    if (minibrot.length > 0 && c.exponent < minibrot.c_bound && floor_log2(minibrot.scale * c) < 2) {
      state.phase = Phase::minibrot;
      if (test_cardioid && Quadratic::plainly_inside(minibrot_constant(c))) return PixelStatus::inside;
    }
    return PixelStatus::running;
  }

  static MANDELSCOPE_PORTABLE int round_length(const State& /*state*/) { return longest_round; }

  /// Takes about `steps` steps. One that passes the limit does no harm, since nothing escapes within it.
  /// `observer` is shown each plain step and each skip, and may declare the pixel to be inside.
  template <int /*run*/, class Observer = Unobserved>
  MANDELSCOPE_PORTABLE PixelStatus advance(State& state, const Constant& c, int steps, std::uint32_t& work,
                                           Observer&& observer = {}) const {
    if (state.count > escape.limit) return PixelStatus::exhausted;
    const std::int64_t before = state.count;
    PixelStatus status = PixelStatus::running;
    if (state.phase == Phase::plain) {
      status = take_plain_steps(state, narrow(c), steps, work, observer);
    } else if (state.phase == Phase::stages) {
      status = take_skips(state, c, steps / 4, work, observer);
    } else {
      observer.lose_track();
      status = state.phase == Phase::minibrot ? take_periods(state, c, steps, work) : replay(state, c, work);
    }
    remember(state, before);
    return status == PixelStatus::running && state.count > escape.limit ? PixelStatus::exhausted : status;
  }

  /// How many plain steps a pixel can surely take before it comes to the end of an orbit's head.
  MANDELSCOPE_PORTABLE int steps_within_head(const State& state) const {
    const int own = handover_at(state.index).index - state.index;
    return own < tail.of_zero.index ? own : tail.of_zero.index;
  }

  MANDELSCOPE_PORTABLE void close_round(State& state, int done) const {
    state.count += done;
    remember(state, state.count - done);
  }

  /// Records where a round of skips has ended: at an entry, or under the lowest stage that is stored.
  MANDELSCOPE_PORTABLE void leave_skips(State& state, int index, const Wide<Real>& z,
                                        const WideTracker& tracker) const {
    enter_stages(state, index, z, tracker);
    if (index >= 0) return;
    if (~index >= tail.first_index) return enter_replay(state, ~index - tail.first_index, z, tracker);
    state.phase = Phase::plain;
    state.index = ~index;
    state.orbit.z = narrow(z);
    for_each_slope<tracking>([](Complex<Real>& plain, const Wide<Real>& wide) { plain = narrow(wide); },
                             state.orbit, tracker);
    state.remembered = nowhere<Real>();
  }

  /// Takes an escaping pixel to its first value outside the radius, and returns that.
  MANDELSCOPE_PORTABLE Complex<Real> finish(State& state, const Constant& c, std::uint32_t& work) const {
    const Complex<Real> plain_c = narrow(c);
    for (int i = 0; i < perturbation_run && escape.holds(orbit[state.index] + state.orbit.z); ++i) {
      rebasing_step(state.orbit, state.index, plain_c);
      ++state.count;
      ++work;
    }
    return orbit[state.index] + state.orbit.z;
  }

  /// The tracker of a pixel that is in the table's stages.
  static MANDELSCOPE_PORTABLE WideTracker wide_tracker(const State& state) {
    WideTracker tracker{};
    for_each_slope<tracking>(
        [](Wide<Real>& slope, Complex<Real> mantissa, int power) {
          slope = {mantissa, power};
        },
        tracker, state.orbit, state.slope_exponents);
    return tracker;
  }

  MANDELSCOPE_PORTABLE OrbitTail::Handover handover_at(int index) const {
    return index <= orbit_ends[0] ? tail.of_zero : tail.of_centre;
  }

  MANDELSCOPE_PORTABLE bool is_orbit_end(int index) const {
    return index == orbit_ends[0] || index == orbit_ends[1];
  }

  /// The step of z, a pixel's difference from `reference`, which is the orbit's value at `index`. The pixel
  /// goes back to the orbit's start first, if that brings it nearer or the orbit has ended.
  MANDELSCOPE_PORTABLE Complex<Real> rebased_step(Complex<Real> reference, Complex<Real> z, int& index,
                                                  Complex<Real> c) const {
    const Complex<Real> w = reference + z;
    // With a call of is_orbit_end here, nvcc takes a fifth more registers, and the kernel slows down.
    const bool rebase =
        magnitude_bits(w) < magnitude_bits(z) || index == orbit_ends[0] || index == orbit_ends[1];
    index = rebase ? 1 : index + 1;
    return Quadratic::perturbed_step(reference, rebase ? Real(0) : Real(2), rebase ? w : z, c);
  }

 private:
  using Difference = DirectOrbit<Real, tracking>;

  MANDELSCOPE_PORTABLE void remember(State& state, std::int64_t count_before) const {
    if (!find_cycles || !passes_power_of_two(count_before, state.count)) return;
    state.remembered = state.orbit.z;
    state.remembered_index = state.index;
    state.remembered_exponent = state.exponent;
  }

  static MANDELSCOPE_PORTABLE void enter_stages(State& state, int entry, const Wide<Real>& z,
                                                const WideTracker& tracker) {
    state.phase = Phase::stages;
    state.index = entry;
    state.orbit.z = z.mantissa;
    state.exponent = z.exponent;
    for_each_slope<tracking>(
        [](const Wide<Real>& slope, Complex<Real>& mantissa, int& power) {
          mantissa = slope.mantissa;
          power = slope.exponent;
        },
        tracker, state.orbit, state.slope_exponents);
  }

  static MANDELSCOPE_PORTABLE void enter_replay(State& state, int waypoint, const Wide<Real>& z,
                                                const WideTracker& tracker) {
    enter_stages(state, waypoint, z, tracker);
    state.phase = Phase::replay;
  }

  MANDELSCOPE_PORTABLE Complex<Real> minibrot_constant(const Constant& c) const {
    return narrow(minibrot.scale * c) + minibrot.shift;
  }

  MANDELSCOPE_PORTABLE PixelStatus take_periods(State& state, const Constant& wide_c, int steps,
                                                std::uint32_t& work) const {
    constexpr int run = 8;
    const Complex<Real> c = minibrot_constant(wide_c);
    const Complex<Real> slope_of_c = narrow(minibrot.scale * c_slope);
    int done = 0;
    const PixelStatus status =
        state.orbit.template take_runs<run>(c, slope_of_c, minibrot.bailout, state.remembered, steps, done);
    if (status == PixelStatus::escaping)
      done += state.orbit.take_tested_steps(c, slope_of_c, minibrot.bailout, run);
    state.count += std::int64_t{done} * minibrot.length;
    work += done;
    if (status != PixelStatus::escaping) return status;

    const auto unscale = [this](Wide<Real>& wide, Complex<Real> w) {
      wide = normalised(widen(w) * minibrot.per_a);
    };
    Wide<Real> z;
    WideTracker tracker{};
    unscale(z, state.orbit.z);
    for_each_slope<tracking>(unscale, tracker, state.orbit);
    enter_stages(state, minibrot.entry, z, tracker);
    state.remembered = nowhere<Real>();
    return PixelStatus::running;
  }

  /// Returns the reference value that the pixel then starts from.
  MANDELSCOPE_PORTABLE Wide<Real> rebase_if_due(int& index, Wide<Real>& z) const {
    const Skip<Real> entry = read_only(table + index);
    Wide<Real> reference = entry.z();
    if (z.exponent + 2 > reference.exponent || entry.length == 0) {
      const Wide<Real> w = normalised(reference + z);
      if (smaller(w, z) || entry.length == 0) {
        z = w;
        reference = {};
        index = restart_entry;
      }
    }
    return reference;
  }

  /// The first that is valid, from `index` down through the stages. If none is, the lowest one's `finer`.
  MANDELSCOPE_PORTABLE int valid_entry(int index, int log2_u, int log2_c) const {
    do {
      const Skip<Real> entry = read_only(table + index);
      if (log2_u < entry.u_bound && log2_c < entry.c_bound) break;
      index = entry.finer;
    } while (index >= 0);
    return index;
  }

  template <class Observer>
  MANDELSCOPE_PORTABLE PixelStatus take_skips(State& state, const Constant& c, int steps, std::uint32_t& work,
                                              Observer& observer) const {
    Wide<Real> z{state.orbit.z, state.exponent};
    WideTracker tracker = wide_tracker(state);
    int index = state.index;
    PixelStatus status = PixelStatus::running;
    int done = 0;
    for (; done < steps && state.count <= escape.limit; ++done) {
      if (done > 0 && index == state.remembered_index && z.exponent == state.remembered_exponent &&
          z.mantissa == state.remembered) {
        status = PixelStatus::inside;
        break;
      }
      const Wide<Real> reference = rebase_if_due(index, z);
      const Wide<Real> u = Quadratic::difference(reference, z);
      index = valid_entry(index, floor_log2(u), c.exponent);
      if (index < 0) break;
      const Skip<Real> skip = read_only(table + index);
      const Complex<Real> v = skip.v_of(u);
      const Series<Real> a = skip.a_for(c);
      const Wide<Real> slope{a.slope_at(v), skip.a_exponent};
      if (observer.sees_cycle_at_skip(skip, slope, z)) {
        status = PixelStatus::inside;
        break;
      }
      tracker.skip(skip.z() + z, slope, skip.b(), c_slope);
      z = normalised(Wide<Real>{a.at(v), skip.a_exponent} * u + skip.b_for(c) * c);
      state.count += skip.length;
      index = skip.next;
    }
    work += done;
    leave_skips(state, index, z, tracker);
    return status;
  }

  /// Goes from one waypoint to the next, or as far as an escape or a rebase.
  MANDELSCOPE_PORTABLE PixelStatus replay(State& state, const Constant& c, std::uint32_t& work) const {
    const Waypoint from = read_only(tail.waypoints + state.index);
    const Wide<Real> one{{1, 0}, 0};
    Wide<TailReal> exact{from.mantissa, from.exponent};
    Wide<Real> z{state.orbit.z, state.exponent};
    WideTracker tracker = wide_tracker(state);
    state.remembered = nowhere<Real>();
    for (int done = 0; done < from.length || done == 0; ++done, ++state.count, ++work) {
      const Wide<Real> reference = wide_cast<Real>(exact);
      const Wide<Real> w = normalised(reference + z);
      if (!escape.holds(narrow(w))) {
        leave_skips(state, ~0, w, tracker);  // the orbit of 0 starts at 0, so this leaves w as it is
        return PixelStatus::escaping;
      }
      if (smaller(w, z) || from.length == 0) {
        enter_stages(state, restart_entry, w, tracker);
        return PixelStatus::running;
      }
      tracker.skip(w, one, one, c_slope);
      z = normalised(Quadratic::difference(reference, z) + c);
      exact = widen(Quadratic::step(narrow(exact), tail.c));
    }
    enter_replay(state, from.next, z, tracker);
    return PixelStatus::running;
  }

  MANDELSCOPE_PORTABLE void hand_over(State& state) const {
    const OrbitTail::Handover handover = handover_at(state.index);
    WideTracker tracker{};
    for_each_slope<tracking>([](Wide<Real>& wide, Complex<Real> plain) { wide = widen(plain); }, tracker,
                             state.orbit);
    enter_replay(state, handover.waypoint + state.index - handover.index, widen(state.orbit.z), tracker);
  }

  MANDELSCOPE_PORTABLE void rebasing_step(Difference& difference, int& index, Complex<Real> c) const {
    const Complex<Real> reference = read_only(orbit + index);
    difference.track(reference + difference.z, narrow(c_slope));
    difference.z = rebased_step(reference, difference.z, index, c);
  }

  template <class Observer>
  MANDELSCOPE_PORTABLE PixelStatus take_plain_steps(State& state, Complex<Real> c, int steps,
                                                    std::uint32_t& work, Observer& observer) const {
    if (tail.waypoints != nullptr) {
      const int within_head = steps_within_head(state);
      if (within_head <= 0) {
        hand_over(state);
        return PixelStatus::running;
      }
      if (within_head < steps) steps = within_head;
    }
    const std::int64_t left = escape.limit - state.count;
    if (left < steps) steps = static_cast<int>(left) + 1;
    const int c_bits = magnitude_bits(c);
    PixelStatus status = PixelStatus::running;
    int done = 0;
    for (; done < steps; done += perturbation_run) {
      const int bound = read_only(reach + state.index);
      if (Observer::is_idle && in_all_lanes(magnitude_bits(state.orbit.z) < bound && c_bits < bound)) {
        const Complex<Real>* const references = orbit + state.index;
        MANDELSCOPE_UNROLL
        for (int i = 0; i < perturbation_run; ++i) {
          const Complex<Real> reference = read_only(references + i);
          state.orbit.track(reference + state.orbit.z, narrow(c_slope));
          state.orbit.z = Quadratic::perturbed_step(reference, Real(2), state.orbit.z, c);
        }
        state.index += perturbation_run;
      } else {
        // An escaped value only grows, so one test after the run finds it.
        Difference next = state.orbit;
        int index = state.index;
        if constexpr (Observer::is_idle) {
          MANDELSCOPE_UNROLL
          for (int i = 0; i < perturbation_run; ++i) rebasing_step(next, index, c);
        } else {
          for (int i = 0; i < perturbation_run; ++i) {
            if (observer.sees_cycle_at_step(read_only(orbit + index), next.z)) {
              state.count += done;
              work += done;
              return PixelStatus::inside;
            }
            rebasing_step(next, index, c);
          }
        }
        if (!escape.holds(read_only(orbit + index) + next.z)) {
          status = PixelStatus::escaping;
          break;
        }
        state.orbit = next;
        state.index = index;
      }
      if (state.index == state.remembered_index && state.orbit.z == state.remembered) {
        status = PixelStatus::inside;
        break;
      }
    }
    state.count += done;
    work += done;
    return status;
  }
};

}  // namespace mandelscope
