#pragma once

#include "render/kernel/iterate/perturbation.hpp"

namespace mandelscope {

/// The walk of Perturbation; see DirectWalk. It takes the longest skip that is valid and short enough. Where
/// there is none, it steps through the finest entry in wide numbers, and then tries again.
template <class Iterator, Tracking tracking>
class QuadraticWalk {
 public:
  using Real = typename Iterator::Real;
  using Phase = typename Iterator::Phase;

  struct Place {
    Wide<Real> z;
    std::int64_t count;
    int index;
    Phase phase;  ///< Says what the index is into. It is never the minibrot loop.
  };

  static MANDELSCOPE_PORTABLE Place start(const Iterator& iterator, GridPoint point) {
    return start(iterator, iterator.julia ? iterator.offset(point) : Wide<Real>{});
  }
  static MANDELSCOPE_PORTABLE Place start(const Iterator& iterator, const Wide<Real>& z) {
    const int entry = iterator.first_entry;
    return entry >= 0 ? Place{z, 0, entry, Phase::stages} : Place{z, 0, ~entry, Phase::plain};
  }
  static MANDELSCOPE_PORTABLE Place place_of(const Iterator& iterator,
                                             const typename Iterator::State& state) {
    if (state.phase == Phase::minibrot)
      return {widen(state.orbit.z) * iterator.minibrot.per_a, state.count, iterator.minibrot.entry,
              Phase::stages};
    return {{state.orbit.z, state.phase == Phase::plain ? 0 : state.exponent},
            state.count,
            state.index,
            state.phase};
  }

  MANDELSCOPE_PORTABLE QuadraticWalk(const Iterator& iterator, const Wide<Real>& c, const Place& place)
      : iterator_(iterator), c_(c), z_(normalised(place.z)), count_(place.count) {
    if (place.phase == Phase::stages) {
      go_to_entry(place.index);
    } else {
      go_to_value(place.phase == Phase::plain ? place.index : iterator.tail.first_index + place.index);
    }
  }

  /// Lets the last steps be taken in hardware numbers: all of them if the iterator did so. Otherwise,
  /// whatever underflows grows fourfold a step at most, and has no time to matter. But a Julia set's own
  /// values may then be too small.
  MANDELSCOPE_PORTABLE void expect_escape_at(std::int64_t count) {
    static_assert(tracking == Tracking::none);
    constexpr int harmless_steps = (exponent_bias<Real> - 30) / 2;
    if (iterator_.tail.waypoints != nullptr) return;
    if (phase_ == Phase::plain) {
      in_hardware_from_ = count_;
    } else if (!iterator_.julia) {
      in_hardware_from_ = count - harmless_steps;
    }
  }

  MANDELSCOPE_PORTABLE std::int64_t count() const { return count_; }
  MANDELSCOPE_PORTABLE Wide<Real> value() const { return normalised(reference_ + z_); }
  MANDELSCOPE_PORTABLE WideMatrix<Real> slope() const {
    return {{slope_.mantissa, {-slope_.mantissa.im, slope_.mantissa.re}}, slope_.exponent};
  }
  MANDELSCOPE_PORTABLE void restart_slope() { slope_ = {{1, 0}, 0}; }

  MANDELSCOPE_PORTABLE void advance(std::int64_t most, bool stops_at_dips = false) {
    if (tracking == Tracking::none && phase_ == Phase::plain && count_ >= in_hardware_from_)
      return step_in_hardware();
    // The table is cut at deep dips, so an entry that passes the deepest so far is longer than the way to it.
    if (stops_at_dips && count_ < most) most = count_;
    const Wide<Real> w = value();
    if (is_at_end_ || smaller(w, z_)) {
      z_ = w;
      go_to_entry(iterator_.restart_entry);
    }
    const Wide<Real> u = Quadratic::difference(reference_, z_);
    if constexpr (tracking == Tracking::derivative) slope_ = normalised(Quadratic::derivative(w) * slope_);
    if (phase_ == Phase::stages && skip(u, most)) return;
    z_ = normalised(u + c_);
    ++count_;
    if (--steps_to_entry_ == 0) {
      go_to_entry(next_entry_);
    } else if (phase_ == Phase::plain) {
      go_to_value(index_ + 1);
    } else if (--steps_to_waypoint_ == 0) {
      go_to_value(iterator_.tail.first_index + index_);
    } else {
      exact_ = widen(Quadratic::step(narrow(exact_), iterator_.tail.c));
      reference_ = wide_cast<Real>(exact_);
    }
  }

 private:
  MANDELSCOPE_PORTABLE void step_in_hardware() {
    z_ = {iterator_.rebased_step(narrow(reference_), narrow(z_), index_, narrow(c_)), 0};
    reference_ = {read_only(iterator_.orbit + index_), 0};
    is_at_end_ = iterator_.is_orbit_end(index_);
    ++count_;
  }

  /// Finishes a skip whose first step has given `u`, or else leaves the table.
  MANDELSCOPE_PORTABLE bool skip(const Wide<Real>& u, std::int64_t most) {
    const int log2_u = floor_log2(u);
    const auto fits = [&](const Skip<Real>& entry) {
      return log2_u < entry.u_bound && c_.exponent < entry.c_bound && entry.length <= most;
    };
    Skip<Real> entry = read_only(iterator_.table + index_);
    for (steps_to_entry_ = 0; !fits(entry); entry = read_only(iterator_.table + entry.finer)) {
      if (entry.u_bound != Skip<Real>::never_valid) {
        steps_to_entry_ = entry.length;
        next_entry_ = entry.next;
      }
      if (entry.finer < 0) {
        go_to_value(~entry.finer);
        return false;
      }
    }
    const Complex<Real> v = entry.v_of(u);
    const Series<Real> a = entry.a_for(c_);
    if constexpr (tracking == Tracking::derivative)
      slope_ = normalised(Wide<Real>{a.slope_at(v), entry.a_exponent} * slope_);
    z_ = normalised(Wide<Real>{a.at(v), entry.a_exponent} * u + entry.b_for(c_) * c_);
    count_ += entry.length;
    go_to_entry(entry.next);
    return true;
  }

  MANDELSCOPE_PORTABLE void go_to_entry(int index) {
    const Skip<Real> entry = read_only(iterator_.table + index);
    phase_ = Phase::stages;
    index_ = index;
    reference_ = entry.z();
    is_at_end_ = entry.length == 0;
  }

  /// `index` is into the orbit, or names a waypoint as OrbitTail says.
  MANDELSCOPE_PORTABLE void go_to_value(int index) {
    const OrbitTail& tail = iterator_.tail;
    const OrbitTail::Handover handover = iterator_.handover_at(index);
    if (index < tail.first_index && index < handover.index) {
      phase_ = Phase::plain;
      index_ = index;
      reference_ = widen(read_only(iterator_.orbit + index));
      is_at_end_ = iterator_.is_orbit_end(index);
      return;
    }
    const Waypoint waypoint =
        read_only(tail.waypoints + (index >= tail.first_index ? index - tail.first_index
                                                              : handover.waypoint + index - handover.index));
    phase_ = Phase::replay;
    index_ = waypoint.next;
    steps_to_waypoint_ = waypoint.length;
    exact_ = {waypoint.mantissa, waypoint.exponent};
    reference_ = wide_cast<Real>(exact_);
    is_at_end_ = waypoint.length == 0;
  }

  const Iterator& iterator_;
  Wide<Real> c_;
  Wide<Real> z_;
  Wide<Real> reference_;
  Wide<Real> slope_{{1, 0}, 0};
  Wide<TailReal> exact_;  ///< The reference value, in a replay.
  std::int64_t count_;
  std::int64_t in_hardware_from_ = std::int64_t{1} << 62;
  Phase phase_ = Phase::stages;
  int index_ = 0;  ///< Of the entry, the value, or the next waypoint.
  bool is_at_end_ = false;
  int steps_to_entry_ = 0;  ///< Until the walk is back in the table, at `next_entry_`. From 0, only a rebase.
  int next_entry_ = 0;
  int steps_to_waypoint_ = 0;
};

}  // namespace mandelscope
