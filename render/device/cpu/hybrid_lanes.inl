// A hybrid's runs in hardware numbers, on vectors of pixels.

/// A mask of `AxisFold` at the top of each lane.
template <class Real>
HWY_INLINE hn::Vec<Tag<Real>> in_top_words(std::uint32_t word) {
  const hn::RebindToUnsigned<Tag<Real>> words;
  return hn::BitCast(Tag<Real>(), hn::Set(words, hwy::MakeUnsigned<Real>{word} << (8 * sizeof(Real) - 32)));
}

template <class Real, int n>
HWY_INLINE Lanes<Real, n> times_slope(Lanes<Real, n> value, const Lanes<Real, n>& at, AxisFold fold) {
  MANDELSCOPE_UNROLL
  for (int i = 0; i < n; ++i) {
    value.v[i] = hn::Xor(hn::Xor(value.v[i], hn::And(at.v[i], in_top_words<Real>(fold.bars))),
                         in_top_words<Real>(fold.minus));
  }
  return value;
}

template <class Real, int n>
HWY_INLINE Lanes<Real, n> slope_at(const Lanes<Real, n>& at, AxisFold fold) {
  return times_slope(Lanes<Real, n>::all(1), at, fold);
}

template <class Real, int n>
HWY_INLINE Lanes<Real, n> constant_like(const Lanes<Real, n>& /*model*/, int value) {
  return Lanes<Real, n>::all(static_cast<Real>(value));
}

#include "render/numbers/matrix.inl"
// It builds on that.
#include "render/kernel/hybrid/folded_power.inl"

/// What changes from run to run, for a group of pixels.
template <Tracking tracking, class L>
struct HybridLanes {
  HybridOrbit<tracking, L> orbit;
  L index;  ///< This and the next are integers, in the bits of reals.
  L last;
};

/// What stays the same.
template <class L>
struct HybridConstants {
  Complex<L> c;
  Matrix<L> c_slope;
  L floor;
};

/// How a run has ended in each lane, as 1 or 0.
template <class L>
struct RunEnding {
  L within;    ///< The value is within the radius.
  L unwanted;  ///< The pixel is to leave hardware numbers.
};

template <class Real, Tracking tracking, class L>
HWY_INLINE RunEnding<L> take_run(const HybridDirect<Real, tracking>& direct, HybridLanes<tracking, L>& pixels,
                                 const HybridConstants<L>& constants, const L& /*alive*/) {
  for (int i = 0; i < direct.run.length; ++i)
    FoldedPower<>::step(direct.run.steps[i], pixels.orbit, constants.c, constants.c_slope);
  return {if_within(norm(pixels.orbit.z), L::all(direct.escape.bailout), L::all(1)), L::all(0)};
}

template <class Real, int n>
HWY_INLINE Lanes<Real, n> magnitudes(const Complex<Lanes<Real, n>>& z) {
  Lanes<Real, n> result;
  MANDELSCOPE_UNROLL
  for (int i = 0; i < n; ++i) result.v[i] = magnitude<Real>(z.re.v[i], z.im.v[i]);
  return result;
}

/// 1 where a < b, and else 0.
template <class Real, int n>
HWY_INLINE Lanes<Real, n> is_less(Lanes<Real, n> a, const Lanes<Real, n>& b) {
  MANDELSCOPE_UNROLL
  for (int i = 0; i < n; ++i) a.v[i] = hn::IfThenElseZero(hn::Lt(a.v[i], b.v[i]), hn::Set(Tag<Real>(), 1));
  return a;
}

/// Each of these two returns a number above 0 in the lanes where z has fallen under the floor.
template <class Real, Tracking tracking, class L>
HWY_INLINE L take_run_beside_folds(const HybridPerturbation<Real, tracking>& perturbation, int place,
                                   HybridLanes<tracking, L>& pixels, const HybridConstants<L>& constants) {
  L underflows = L::all(0);
  for (int step = 0; step < perturbation.run.length; ++step, ++place) {
    FoldedPower<>::step_beside_folds(
        perturbation.run.steps[step], pixels.orbit, in_each_lane<L>(perturbation.values[place]),
        in_each_lane<L>(perturbation.plain_entries[place].signs), constants.c, constants.c_slope);
    underflows = underflows + is_less(magnitudes(pixels.orbit.z), constants.floor);
  }
  pixels.index = L::all(std::bit_cast<Real>(hwy::MakeSigned<Real>{place}));
  return underflows;
}

template <class Real, Tracking tracking, int n, class L = Lanes<Real, n>>
HWY_INLINE L take_rebasing_run(const HybridPerturbation<Real, tracking>& perturbation,
                               HybridLanes<tracking, Lanes<Real, n>>& pixels,
                               const HybridConstants<L>& constants) {
  const Tag<Real> reals;
  const IntegerTag<Real> integers;
  const auto all = [&](hwy::MakeSigned<Real> value) HWY_ATTR { return hn::Set(integers, value); };
  const auto whole = [&](auto vector) HWY_ATTR { return hn::BitCast(integers, vector); };
  Complex<L>& z = pixels.orbit.z;
  L size = magnitudes(z);
  L underflows = L::all(0);
  for (int step = 0; step < perturbation.run.length; ++step) {
    const StepCode& code = perturbation.run.steps[step];
    const auto& restart = perturbation.restarts[step];
    const Complex<L> reference = references(perturbation.values, pixels.index);
    const Complex<L> sum = reference + z;
    const L size_of_sum = magnitudes(sum);
    const auto margin = all(hwy::MakeSigned<Real>{restart.margin} << (8 * sizeof(Real) - 32));
    L kept;
    MANDELSCOPE_UNROLL
    for (int i = 0; i < n; ++i) {
      const auto rebase =
          hn::RebindMask(reals, hn::Or(hn::Lt(hn::Sub(whole(size_of_sum.v[i]), margin), whole(size.v[i])),
                                       hn::Eq(whole(pixels.index.v[i]), whole(pixels.last.v[i]))));
      kept.v[i] = hn::IfThenZeroElse(rebase, hn::Set(reals, 1));
      pixels.index.v[i] =
          hn::IfThenElse(rebase, hn::BitCast(reals, all(restart.orbit.first)), pixels.index.v[i]);
      pixels.last.v[i] =
          hn::IfThenElse(rebase, hn::BitCast(reals, all(restart.orbit.last)), pixels.last.v[i]);
    }
    const Complex<L> power =
        code.folds_after ? references(perturbation.plain_entries, pixels.index) : reference;
    FoldedPower<>::perturbed_step(code, pixels.orbit, reference, sum, kept, power, constants.c,
                                  constants.c_slope);
    MANDELSCOPE_UNROLL
    for (int i = 0; i < n; ++i)
      pixels.index.v[i] = hn::BitCast(reals, hn::Add(whole(pixels.index.v[i]), all(1)));
    size = magnitudes(z);
    underflows = underflows + is_less(size, constants.floor);
  }
  return underflows;
}

template <class Real, Tracking tracking, class L>
HWY_INLINE RunEnding<L> take_run(const HybridPerturbation<Real, tracking>& perturbation,
                                 HybridLanes<tracking, L>& pixels, const HybridConstants<L>& constants,
                                 const L& alive) {
  const Complex<L>& z = pixels.orbit.z;
  const int place = furthest_place(pixels.index, alive);
  L underflows;
  if (are_all_within(perturbation.plain_entries[place].reach, place, pixels.index, z, constants.c, alive)) {
    underflows = take_run_beside_folds(perturbation, place, pixels, constants);
    // A lane that has stopped may come from another orbit. This keeps it within the arrays.
    pixels.last = where(alive, pixels.last, pixels.index);
  } else {
    underflows = take_rebasing_run(perturbation, pixels, constants);
  }
  const Complex<L> reference = references(perturbation.values, pixels.index);
  const auto [gap, skips_below] =
      references(perturbation.plain_entries, pixels.index, offsetof(PlainEntry<Real>, gap));
  return {if_within(dot(z, reference + reference + z), gap, L::all(1)),
          underflows + is_less(magnitudes(z), skips_below)};
}

/// Calls `visit` for each complex number of these orbits, with that member of every one.
template <Tracking tracking, class Visit, class... Orbits>
HWY_INLINE void for_each_number(const Visit& visit, Orbits&... orbits) {
  visit(orbits.z...);
  if constexpr (tracking == Tracking::derivative) {
    visit(orbits.jacobian.x...);
    visit(orbits.jacobian.y...);
  }
}

/// Takes each of `pixels`, which are in the plain phase and no more than fill the lanes, `steps` steps on, as
/// the iterator's own `advance` would. A pixel that may have closed a cycle, or is to change its phase, stops
/// before that run, which `advance` must then take. Those are listed in `undecided`.
template <class Iterator>
HWY_FLATTEN HWY_NOINLINE void take_hybrid_runs(const Iterator& iterator, std::span<Pixel<Iterator>*> pixels,
                                               int steps, std::vector<Pixel<Iterator>*>& undecided) {
  using Real = typename Iterator::Real;
  using L = LanesFor<Iterator>;
  using Integer = hwy::MakeSigned<Real>;
  using Column = std::array<Real, L::size>;
  constexpr Tracking tracking = Iterator::tracking;
  struct {
    ComplexColumn<Real, L> z;
    struct {
      ComplexColumn<Real, L> x, y;
    } jacobian;
  } columns;
  ComplexColumn<Real, L> constants, seen;
  Column index{}, last{}, floor{}, live{};  // an idle lane is at its last index, and rebases at once
  mandelscope::Matrix<Real> c_slope{};
  if constexpr (Iterator::is_perturbed) {
    c_slope = narrow(iterator.c_slope);
  } else {
    c_slope = iterator.c_slope;
  }
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const auto& state = pixels[i]->pending.state;
    if constexpr (Iterator::is_perturbed) {
      constants.set(i, narrow(pixels[i]->c));
      floor[i] = Iterator::floor_for(pixels[i]->c);
      index[i] = std::bit_cast<Real>(Integer{state.index});
      last[i] = std::bit_cast<Real>(Integer{state.last});
    } else {
      constants.set(i, pixels[i]->c);
    }
    for_each_number<tracking>([i](auto& column, auto z) HWY_ATTR { column.set(i, z); }, columns, state.orbit);
    seen.set(i, state.remembered);
    live[i] = 1;
  }

  // A lane that has stopped runs on with the others, but `kept` no longer follows it.
  HybridLanes<tracking, L> now{{}, L::load(index), L::load(last)};
  for_each_number<tracking>([](auto& z, const auto& column) HWY_ATTR { z = column.loaded(); }, now.orbit,
                            columns);
  HybridLanes<tracking, L> kept = now;
  const HybridConstants<L> shared{
      constants.loaded(), {in_each_lane<L>(c_slope.x), in_each_lane<L>(c_slope.y)}, L::load(floor)};
  L alive = L::load(live);
  L runs = L::all(0);
  L doubts = L::all(0);
  for (int done = 0; done < steps && any(alive); done += iterator.run.length) {
    const auto [within, unwanted] = take_run(iterator, now, shared, alive);
    const L doubt = unwanted * alive + if_equal(now.orbit.z.re, L::load(seen.re),
                                                if_equal(now.orbit.z.im, L::load(seen.im), alive));
    doubts = doubts + doubt;
    alive = where(doubt, L::all(0), alive * within);
    for_each_number<tracking>([&](auto& old, const auto& z) HWY_ATTR { old = where(alive, z, old); },
                              kept.orbit, now.orbit);
    kept.index = where(alive, now.index, kept.index);
    kept.last = where(alive, now.last, kept.last);
    runs = runs + alive;
  }

  for_each_number<tracking>([](auto& column, const auto& z) HWY_ATTR { column.store(z); }, columns,
                            kept.orbit);
  std::tie(index, last, live) = std::tuple(kept.index.stored(), kept.last.stored(), alive.stored());
  const Column runs_done = runs.stored();
  const Column in_doubt = doubts.stored();
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    auto& state = pixels[i]->pending.state;
    for_each_number<tracking>([i](auto& z, const auto& column) HWY_ATTR { z = column.at(i); }, state.orbit,
                              columns);
    if constexpr (Iterator::is_perturbed) {
      state.index = static_cast<int>(std::bit_cast<Integer>(index[i]));
      state.last = static_cast<int>(std::bit_cast<Integer>(last[i]));
    }
    const int done = iterator.run.length * static_cast<int>(runs_done[i]);
    iterator.close_round(state, done);
    pixels[i]->work += done;
    if (in_doubt[i] > 0) {
      undecided.push_back(pixels[i]);
    } else if (live[i] == 0) {
      pixels[i]->status = PixelStatus::escaping;
    }
  }
}
