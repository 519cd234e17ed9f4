#pragma once

#include "render/kernel/hybrid/hybrid_table.hpp"
#include "render/kernel/hybrid/wide_step.hpp"
#include "render/kernel/iterate/direct.hpp"

namespace mandelscope {

/// `Perturbation`, for any formula. There is a reference orbit from 0 for each step of the cycle, and a pixel
/// rebases onto the one that begins with its next step. It takes skips and single steps in wide numbers while
/// its difference z is small, and else runs of plain steps in hardware numbers. It may change back and forth.
template <class RealType, Tracking tracked>
struct HybridPerturbation {
  using Real = RealType;
  using Constant = Wide<Real>;
  using Run = StepRun<shortest_perturbed_run>;
  using Orbit = HybridOrbit<tracked, Real>;
  static constexpr Tracking tracking = tracked;
  static constexpr bool is_perturbed = true;
  static constexpr bool is_hybrid = true;
  static constexpr int longest_round = 512;
  static constexpr int steps_between_clocks = 256;

  /// Plain steps need z or c to be at least 2^this. Whatever underflows is then as far below them again.
  static constexpr int log2_floor = -exponent_bias<Real> / 2;

  enum class Phase { wide, plain };

  struct State {
    Orbit orbit;  ///< The mantissas, in the wide phase.
    Complex<Real> remembered;
    std::int64_t count;
    int exponent;
    int jacobian_exponent;
    int index;
    int last;  ///< The index at which the pixel's present reference orbit ends.
    int remembered_index;
    int remembered_exponent;
    int wide_steps_due;  ///< So many must be taken before plain steps are tried again.
    Phase phase;
  };

  /// What a step of the run rebases onto, and when.
  struct Restart {
    OrbitRange orbit;
    /// A pixel rebases once ‖Z + z‖ < (p − 1)‖z‖, and this is that factor in `magnitude_bits`. Until then,
    /// Zᵖ is at most a few times (Z + z)ᵖ, so their difference loses no more than a few bits.
    int margin;
  };

  EscapeTest<Real> escape;
  PixelMapping<Real> mapping;  ///< From the reference point, in units of 2^exponent.
  int exponent;
  bool julia;
  WideMatrix<Real> c_slope;  ///< A pixel's two sides for the set of all c, 0 for a Julia set.
  bool find_cycles;
  Run run;
  Restart restarts[Formula::max_steps];  // NOLINT(modernize-avoid-c-arrays): std::array's members are not
                                         // device code
  OrbitRange start;

  DevicePointer<const Complex<Real>> values;
  DevicePointer<const PlainEntry<Real>> plain_entries;
  DevicePointer<const HybridEntry<Real>> entries;
  DevicePointer<const HybridSkip<Real>> skips;

  MANDELSCOPE_PORTABLE Constant constant(GridPoint point) const {
    return julia ? Wide<Real>{} : offset(point);
  }

  MANDELSCOPE_PORTABLE PixelStatus begin(State& state, GridPoint point, const Constant& /*c*/,
                                         std::uint32_t& /*work*/) const {
    state = {};
    state.index = start.first;
    state.last = start.last;
    state.remembered = nowhere<Real>();
    WideOrbit<Real> orbit;
    if (julia) orbit = {offset(point), normalised(WideMatrix<Real>{mapping.sides(), exponent})};
    keep_wide(state, orbit);
    return PixelStatus::running;
  }

  static MANDELSCOPE_PORTABLE int round_length(const State& /*state*/) { return longest_round; }

  /// Takes up to about `steps` steps, and stops where the phase changes.
  template <int /*run*/>
  MANDELSCOPE_PORTABLE PixelStatus advance(State& state, const Constant& c, int steps,
                                           std::uint32_t& work) const {
    if (state.count > escape.limit) return PixelStatus::exhausted;
    const std::int64_t before = state.count;
    const PixelStatus status = state.phase == Phase::plain ? take_plain_runs(state, c, steps, work)
                                                           : take_wide_steps(state, c, steps / 4, work);
    if (status == PixelStatus::running && state.count > before &&
        repeats(state, {state.orbit.z, state.exponent}))
      return PixelStatus::inside;
    remember(state, before);
    return status == PixelStatus::running && state.count > escape.limit ? PixelStatus::exhausted : status;
  }

  MANDELSCOPE_PORTABLE void close_round(State& state, int done) const {
    state.count += done;
    remember(state, state.count - done);
  }

  /// The least ‖z‖ with which a pixel may take a plain step.
  static MANDELSCOPE_PORTABLE Real floor_for(const Constant& c) {
    return c.exponent < log2_floor ? power_of_two<Real>(log2_floor) : 0;
  }

  /// Takes an escaping pixel to its first value outside the radius, and returns that.
  MANDELSCOPE_PORTABLE EscapedOrbit<Real> finish(State& state, const Constant& c, std::uint32_t& work) const {
    if (state.phase == Phase::plain) replay_last_run(state, c, work);
    WideOrbit<Real> orbit = wide_orbit(state);
    orbit.z = normalised(read_only(entries + state.index).value.joined() + orbit.z);
    return {orbit, run.steps[state.count > 0 ? (state.count - 1) % run.cycle : 0].power};
  }

  MANDELSCOPE_PORTABLE Wide<Real> offset(GridPoint point) const {
    return normalised(Wide<Real>{mapping.at(point), exponent});
  }

  /// `at` has a pixel's `index` and `last`.
  template <class Position>
  MANDELSCOPE_PORTABLE void rebase_if_due(Position& at, int step, HybridEntry<Real>& entry,
                                          Wide<Real>& z) const {
    constexpr int log2_largest_margin = 6;
    if (z.exponent + log2_largest_margin < entry.value.exponent() && at.index != at.last) return;
    const Restart& restart = restarts[step];
    const Wide<Real> sum = entry.value.joined() + z;
    const Complex<Real> beside_sum = narrow(Wide<Real>{z.mantissa, z.exponent - sum.exponent});
    if (magnitude_bits(sum.mantissa) - restart.margin >= magnitude_bits(beside_sum) && at.index != at.last)
      return;
    z = normalised(sum);
    at.index = restart.orbit.first;
    at.last = restart.orbit.last;
    entry = read_only(entries + at.index);
  }

  /// From `index` on through the shorter ones; −1 if none is valid.
  MANDELSCOPE_PORTABLE int valid_skip(int index, int z_exponent, int c_exponent) const {
    while (index >= 0) {
      const HybridSkip<Real> skip = read_only(skips + index);
      if (z_exponent < skip.z_bound && c_exponent < skip.c_bound) break;
      index = skip.shorter;
    }
    return index;
  }

 private:
  /// A pixel in the course of a run.
  struct PlainPixel {
    Orbit orbit;
    int index;
    int last;
  };

  static MANDELSCOPE_PORTABLE WideOrbit<Real> wide_orbit(const State& state) {
    return widen(state.orbit, state.exponent, state.jacobian_exponent);
  }

  static MANDELSCOPE_PORTABLE void keep_wide(State& state, const WideOrbit<Real>& orbit) {
    state.phase = Phase::wide;
    state.orbit.z = orbit.z.mantissa;
    state.exponent = orbit.z.exponent;
    if constexpr (tracking == Tracking::derivative) {
      state.orbit.jacobian = orbit.jacobian.mantissa;
      state.jacobian_exponent = orbit.jacobian.exponent;
    }
  }

  static MANDELSCOPE_PORTABLE void keep_plain(State& state, const WideOrbit<Real>& orbit) {
    state.phase = Phase::plain;
    state.orbit.z = narrow(orbit.z);
    if constexpr (tracking == Tracking::derivative) state.orbit.jacobian = narrow(orbit.jacobian);
    state.exponent = state.jacobian_exponent = 0;
  }

  MANDELSCOPE_PORTABLE void remember(State& state, std::int64_t count_before) const {
    if (!find_cycles || !passes_power_of_two(count_before, state.count)) return;
    state.remembered = state.orbit.z;
    state.remembered_index = state.index;
    state.remembered_exponent = state.exponent;
  }

  static MANDELSCOPE_PORTABLE bool repeats(const State& state, const Wide<Real>& z) {
    return state.index == state.remembered_index && z.exponent == state.remembered_exponent &&
           z.mantissa == state.remembered;
  }

  // |Z + z|² > R² is tested as z·(2Z + z) > R² − |Z|², which tells pixels apart even where Z grazes the
  // radius.
  MANDELSCOPE_PORTABLE bool has_escaped(const PlainPixel& pixel) const {
    const Complex<Real> reference = read_only(values + pixel.index);
    return !(dot(pixel.orbit.z, reference + reference + pixel.orbit.z) <=
             read_only(plain_entries + pixel.index).gap);
  }

  static MANDELSCOPE_PORTABLE bool has_escaped(const HybridEntry<Real>& entry, const Wide<Real>& z) {
    if (entry.value.exponent() < -1 && z.exponent < -1) return false;
    const Wide<Real> sum = twice(entry.value.joined()) + z;
    const Wide<Real> growth =
        normalised(Wide<Real>{{dot(z.mantissa, sum.mantissa), 0}, z.exponent + sum.exponent});
    return (growth + Wide<Real>{{-entry.gap, 0}, entry.gap_exponent}).mantissa.re > 0;
  }

  template <class Arithmetic>
  MANDELSCOPE_PORTABLE void take_plain_step(Arithmetic arithmetic, int step, PlainPixel& pixel,
                                            Complex<Real> c, const Matrix<Real>& slope_of_c) const {
    const Restart& restart = restarts[step];
    const Complex<Real> value = read_only(values + pixel.index);
    const Complex<Real> sum = value + pixel.orbit.z;
    const int margin = Arithmetic::is_square ? 0 : restart.margin;
    const bool rebases =
        magnitude_bits(sum) - margin < magnitude_bits(pixel.orbit.z) || pixel.index == pixel.last;
    if (rebases) {
      pixel.index = restart.orbit.first;
      pixel.last = restart.orbit.last;
    }
    const Complex<Real> power = arithmetic.folds_after(run.steps[step])
                                    ? read_only(plain_entries + pixel.index).power
                                    : Complex<Real>{0, 0};
    arithmetic.perturbed_step(run.steps[step], pixel.orbit, value, sum, rebases ? Real(0) : Real(1), power, c,
                              slope_of_c);
    ++pixel.index;
  }

  /// Returns the least `magnitude_bits` that z has had, or `floor` if that is less.
  MANDELSCOPE_PORTABLE int take_run(PlainPixel& pixel, Complex<Real> c, const Matrix<Real>& slope_of_c,
                                    int floor) const {
    const int reach = magnitude_bits(read_only(plain_entries + pixel.index).reach);
    int lowest = floor;
    if (in_all_lanes(magnitude_bits(pixel.orbit.z) < reach && magnitude_bits(c) < reach)) {
      const Complex<Real>* value = values + pixel.index;
      const PlainEntry<Real>* entry = plain_entries + pixel.index;
      run.for_each_step([&](auto arithmetic, int i) {
        arithmetic.step_beside_folds(run.steps[i], pixel.orbit, read_only(value++), read_only(entry++).signs,
                                     c, slope_of_c);
        lowest = std::min(lowest, magnitude_bits(pixel.orbit.z));
      });
      pixel.index += run.length;
    } else {
      run.for_each_step([&](auto arithmetic, int i) {
        take_plain_step(arithmetic, i, pixel, c, slope_of_c);
        lowest = std::min(lowest, magnitude_bits(pixel.orbit.z));
      });
    }
    return lowest;
  }

  /// A value outside the radius only grows, so one test after each run finds it. A run in which z falls under
  /// the floor is undone, and taken again in wide numbers.
  MANDELSCOPE_PORTABLE PixelStatus take_plain_runs(State& state, const Constant& wide_c, int steps,
                                                   std::uint32_t& work) const {
    const Complex<Real> c = narrow(wide_c);
    const Matrix<Real> slope_of_c = narrow(c_slope);
    const int floor = magnitude_bits(floor_for(wide_c));
    const std::int64_t left = escape.limit - state.count;
    if (left < steps) steps = static_cast<int>(left) + 1;
    PixelStatus status = PixelStatus::running;
    bool goes_wide = false;
    int done = 0;
    while (done < steps && status == PixelStatus::running && !goes_wide) {
      PlainPixel next{state.orbit, state.index, state.last};
      if (take_run(next, c, slope_of_c, floor) < floor) {
        state.wide_steps_due = run.length;
        goes_wide = true;
      } else if (has_escaped(next)) {
        status = PixelStatus::escaping;
      } else {
        state.orbit = next.orbit;
        state.index = next.index;
        state.last = next.last;
        done += run.length;
        if (repeats(state, {next.orbit.z, 0})) status = PixelStatus::inside;
        goes_wide =
            magnitude_bits(next.orbit.z) < magnitude_bits(read_only(plain_entries + next.index).skips_below);
      }
    }
    if (goes_wide) keep_wide(state, wide_orbit(state));
    state.count += done;
    work += done;
    return status;
  }

  /// Takes the run in which a pixel escapes step by step, and the last of those steps in wide numbers.
  MANDELSCOPE_PORTABLE void replay_last_run(State& state, const Constant& c, std::uint32_t& work) const {
    PlainPixel pixel{state.orbit, state.index, state.last};
    int step = 0;
    for (; step + 1 < run.length; ++step) {
      PlainPixel next = pixel;
      take_plain_step(FoldedPower<>{}, step, next, narrow(c), narrow(c_slope));
      if (has_escaped(next)) break;
      pixel = next;
    }
    state.index = pixel.index;
    state.last = pixel.last;
    WideOrbit<Real> orbit = widen(pixel.orbit);
    HybridEntry<Real> entry = read_only(entries + state.index);
    rebase_if_due(state, step, entry, orbit.z);
    take_wide_step<tracking>(run.steps[step], orbit, entry.value, entry.power, c, c_slope);
    keep_wide(state, orbit);
    ++state.index;
    state.count += step + 1;
    work += step + 1;
  }

  MANDELSCOPE_PORTABLE PixelStatus take_wide_steps(State& state, const Constant& c, int steps,
                                                   std::uint32_t& work) const {
    const int floor = c.exponent < log2_floor ? log2_floor : zero_exponent;
    WideOrbit<Real> orbit = wide_orbit(state);
    PixelStatus status = PixelStatus::running;
    int step = static_cast<int>(state.count % run.cycle);
    for (int done = 0; done < steps && state.count <= escape.limit; ++done, ++work) {
      HybridEntry<Real> entry = read_only(entries + state.index);
      if (has_escaped(entry, orbit.z)) status = PixelStatus::escaping;
      if (done > 0 && repeats(state, orbit.z)) status = PixelStatus::inside;
      if (status != PixelStatus::running) break;
      rebase_if_due(state, step, entry, orbit.z);
      if (step == 0 && state.wide_steps_due == 0 && orbit.z.exponent >= std::max(floor, entry.skips_below)) {
        keep_plain(state, orbit);
        return status;
      }
      int length = 1;
      if (const int index = valid_skip(entry.skip, orbit.z.exponent, c.exponent); index >= 0) {
        const HybridSkip<Real> skip = read_only(skips + index);
        orbit.z = normalised(skip.a * orbit.z + skip.b * c);
        if constexpr (tracking == Tracking::derivative)
          orbit.jacobian = normalised(skip.a * orbit.jacobian + skip.b * c_slope);
        length = skip.length;
        step = (step + length) % run.cycle;
      } else {
        take_wide_step<tracking>(run.steps[step], orbit, entry.value, entry.power, c, c_slope);
        step = step + 1 < run.cycle ? step + 1 : 0;
      }
      state.index += length;
      state.count += length;
      state.wide_steps_due = std::max(state.wide_steps_due - length, 0);
    }
    keep_wide(state, orbit);
    return status;
  }
};

}  // namespace mandelscope
