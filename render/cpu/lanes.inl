// Rounds of iteration on vectors of pixels. iterate.cpp reads this once for each instruction set.

namespace lanes {

namespace hn = hwy::HWY_NAMESPACE;

template <class Real>
using Tag = hn::ScalableTag<Real>;

/// Several vectors side by side, so that one's latency hides behind the others.
template <class Real, int vectors>
struct Lanes {
  static constexpr int each = HWY_LANES(Real);
  static constexpr int size = each * vectors;

  std::array<hn::Vec<Tag<Real>>, vectors> v;

  static HWY_INLINE Lanes load(const std::array<Real, size>& from) {
    Lanes result;
    MANDELSCOPE_UNROLL
    for (int i = 0; i < vectors; ++i) result.v[i] = hn::LoadU(Tag<Real>(), from.data() + i * each);
    return result;
  }

  static HWY_INLINE Lanes all(Real value) {
    Lanes result;
    result.v.fill(hn::Set(Tag<Real>(), value));
    return result;
  }

  HWY_INLINE std::array<Real, size> stored() const {
    std::array<Real, size> result;
    MANDELSCOPE_UNROLL
    for (int i = 0; i < vectors; ++i) hn::StoreU(v[i], Tag<Real>(), result.data() + i * each);
    return result;
  }
};

// NOLINTBEGIN(bugprone-macro-parentheses): a lambda would not inherit the instruction set
#define MANDELSCOPE_LANEWISE(name, expression, ...)            \
  template <class Real, int n>                                 \
  HWY_INLINE auto name(const Lanes<Real, n>& a, __VA_ARGS__) { \
    Lanes<Real, n> result;                                     \
    MANDELSCOPE_UNROLL                                         \
    for (int i = 0; i < n; ++i) result.v[i] = expression;      \
    return result;                                             \
  }
MANDELSCOPE_LANEWISE(operator+, hn::Add(a.v[i], b.v[i]), const Lanes<Real, n>& b)
MANDELSCOPE_LANEWISE(operator*, hn::Mul(a.v[i], b.v[i]), const Lanes<Real, n>& b)
MANDELSCOPE_LANEWISE(mul_add, hn::MulAdd(a.v[i], b.v[i], c.v[i]), const Lanes<Real, n>& b,
                     const Lanes<Real, n>& c)
MANDELSCOPE_LANEWISE(neg_mul_add, hn::NegMulAdd(a.v[i], b.v[i], c.v[i]), const Lanes<Real, n>& b,
                     const Lanes<Real, n>& c)
/// b where a is above 0, and else c.
MANDELSCOPE_LANEWISE(where, hn::IfThenElse(hn::Gt(a.v[i], hn::Zero(Tag<Real>())), b.v[i], c.v[i]),
                     const Lanes<Real, n>& b, const Lanes<Real, n>& c)
/// c where a ≤ b, and else 0.
MANDELSCOPE_LANEWISE(if_within, hn::IfThenElseZero(hn::Le(a.v[i], b.v[i]), c.v[i]), const Lanes<Real, n>& b,
                     const Lanes<Real, n>& c)
/// c where a = b, and else 0.
MANDELSCOPE_LANEWISE(if_equal, hn::IfThenElseZero(hn::Eq(a.v[i], b.v[i]), c.v[i]), const Lanes<Real, n>& b,
                     const Lanes<Real, n>& c)
#undef MANDELSCOPE_LANEWISE
// NOLINTEND(bugprone-macro-parentheses)

#include "render/pixel/complex.inl"
#include "render/pixel/formula.inl"

template <class L>
HWY_INLINE Complex<L> where(const L& condition, const Complex<L>& yes, const Complex<L>& no) {
  return {where(condition, yes.re, no.re), where(condition, yes.im, no.im)};
}

template <class Real, int n>
HWY_INLINE bool any(const Lanes<Real, n>& flags) {
  auto sum = flags.v[0];
  for (int i = 1; i < n; ++i) sum = hn::Add(sum, flags.v[i]);
  return !hn::AllFalse(Tag<Real>(), hn::Gt(sum, hn::Zero(Tag<Real>())));
}

/// What changes from step to step, for a group of pixels.
template <class L>
struct Orbits {
  Complex<L> z;
  Complex<L> slope;
  L index;  ///< Integers, in the bits of reals.
};

template <class Real, bool distance, class L>
HWY_INLINE void step(const Direct<Real, distance>& /*direct*/, Orbits<L>& orbits, const Complex<L>& c,
                     const Complex<L>& c_slope) {
  if constexpr (distance) orbits.slope = Quadratic::slope_step(orbits.z, orbits.slope, c_slope);
  orbits.z = Quadratic::step(orbits.z, c);
}

template <class Real, bool distance, class L>
HWY_INLINE Complex<L> value(const Direct<Real, distance>& /*direct*/, const Orbits<L>& orbits) {
  return orbits.z;
}

template <class Real, int n>
HWY_INLINE Complex<Lanes<Real, n>> references(const mandelscope::Complex<Real>* orbit,
                                              const Lanes<Real, n>& index) {
  const hn::RebindToSigned<Tag<Real>> integers;
  Complex<Lanes<Real, n>> result;
  MANDELSCOPE_UNROLL
  for (int i = 0; i < n; ++i) {
    const auto places = hn::ShiftLeft<1>(hn::BitCast(integers, index.v[i]));
    result.re.v[i] = hn::GatherIndex(Tag<Real>(), &orbit->re, places);
    result.im.v[i] = hn::GatherIndex(Tag<Real>(), &orbit->im, places);
  }
  return result;
}

/// As `magnitude_bits` has it, so that vectors rebase exactly where single pixels do.
template <class Real, class Vector>
HWY_INLINE Vector magnitude(Vector re, Vector im) {
  const hn::RebindToSigned<Tag<Real>> integers;
  const auto top =
      static_cast<hn::TFromD<decltype(integers)>>(std::uint64_t{0x7FFFFFFF} << (8 * sizeof(Real) - 32));
  const Vector bits = hn::BitCast(Tag<Real>(), hn::Set(integers, top));
  return hn::Max(hn::And(re, bits), hn::And(im, bits));
}

template <class Real, bool distance, int n, class L = Lanes<Real, n>>
HWY_INLINE void step(const Perturbation<Real, distance>& perturbation, Orbits<Lanes<Real, n>>& orbits,
                     const Complex<L>& c, const Complex<L>& c_slope) {
  const Tag<Real> reals;
  const hn::RebindToSigned<Tag<Real>> integers;
  const Complex<L> reference = references(perturbation.orbit, orbits.index);
  const Complex<L> w = reference + orbits.z;
  if constexpr (distance) orbits.slope = Quadratic::slope_step(w, orbits.slope, c_slope);
  L two;
  MANDELSCOPE_UNROLL
  for (int i = 0; i < n; ++i) {
    const auto index = hn::BitCast(integers, orbits.index.v[i]);
    const auto at_end = hn::Or(hn::Eq(index, hn::Set(integers, perturbation.orbit_ends[0])),
                               hn::Eq(index, hn::Set(integers, perturbation.orbit_ends[1])));
    const auto nearer =
        hn::Lt(magnitude<Real>(w.re.v[i], w.im.v[i]), magnitude<Real>(orbits.z.re.v[i], orbits.z.im.v[i]));
    const auto rebase = hn::Or(nearer, hn::RebindMask(reals, at_end));
    two.v[i] = hn::IfThenZeroElse(rebase, hn::Set(reals, 2));
    orbits.z.re.v[i] = hn::IfThenElse(rebase, w.re.v[i], orbits.z.re.v[i]);
    orbits.z.im.v[i] = hn::IfThenElse(rebase, w.im.v[i], orbits.z.im.v[i]);
    orbits.index.v[i] = hn::BitCast(
        reals, hn::Add(hn::IfThenZeroElse(hn::RebindMask(integers, rebase), index), hn::Set(integers, 1)));
  }
  orbits.z = Quadratic::perturbed_step(reference, two, orbits.z, c);
}

template <class Real, bool distance, class L>
HWY_INLINE Complex<L> value(const Perturbation<Real, distance>& perturbation, const Orbits<L>& orbits) {
  return references(perturbation.orbit, orbits.index) + orbits.z;
}

template <class Iterator>
inline constexpr bool is_perturbation = requires { typename Iterator::Phase; };

template <class Iterator>
using LanesFor = Lanes<typename Iterator::Real, HWY_TARGET <= HWY_AVX3 && !is_perturbation<Iterator> ? 4 : 2>;

/// Takes each of `pixels`, which are in hardware numbers and no more than fill the lanes, `steps` steps on,
/// as the iterator's own `advance` would.
template <class Iterator>
HWY_INLINE void take_round(const Iterator& iterator, std::span<Pixel<Iterator>*> pixels, int steps) {
  using Real = typename Iterator::Real;
  using L = LanesFor<Iterator>;
  using Integer = hwy::MakeSigned<Real>;
  using Column = std::array<Real, L::size>;
  constexpr int run = perturbation_run;

  Column z_re{}, z_im{}, slope_re{}, slope_im{}, c_re{}, c_im{}, seen_re{}, seen_im{}, index{}, live{};
  mandelscope::Complex<Real> c_slope{};
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const auto& state = pixels[i]->traveller.state;
    mandelscope::Complex<Real> c{};
    if constexpr (is_perturbation<Iterator>) {
      c = narrow(pixels[i]->c);
      c_slope = narrow(iterator.c_slope);
      index[i] = std::bit_cast<Real>(Integer{state.index});
    } else {
      c = pixels[i]->c;
      c_slope = iterator.c_slope;
    }
    if constexpr (Iterator::with_distance)
      std::tie(slope_re[i], slope_im[i]) = std::pair(state.orbit.slope.re, state.orbit.slope.im);
    std::tie(z_re[i], z_im[i], c_re[i], c_im[i]) = std::tuple(state.orbit.z.re, state.orbit.z.im, c.re, c.im);
    std::tie(seen_re[i], seen_im[i], live[i]) = std::tuple(state.remembered.re, state.remembered.im, Real{1});
  }

  // A lane that escapes or repeats runs on with the others, but `kept` stops following it.
  Orbits<L> orbits{{L::load(z_re), L::load(z_im)}, {L::load(slope_re), L::load(slope_im)}, L::load(index)};
  Orbits<L> kept = orbits;
  const Complex<L> c{L::load(c_re), L::load(c_im)};
  const Complex<L> slope_of_c{L::all(c_slope.re), L::all(c_slope.im)};
  L alive = L::load(live);
  L runs = L::all(0);
  L repeated = L::all(0);
  for (int done = 0; done < steps && any(alive); done += run) {
    for (int i = 0; i < run; ++i) step(iterator, orbits, c, slope_of_c);
    alive = if_within(norm(value(iterator, orbits)), L::all(iterator.escape.bailout), alive);
    kept.z = where(alive, orbits.z, kept.z);
    if constexpr (Iterator::with_distance) kept.slope = where(alive, orbits.slope, kept.slope);
    if constexpr (is_perturbation<Iterator>) kept.index = where(alive, orbits.index, kept.index);
    runs = runs + alive;
    const L repeats = if_equal(orbits.z.re, L::load(seen_re), if_equal(orbits.z.im, L::load(seen_im), alive));
    repeated = repeated + repeats;
    alive = where(repeats, L::all(0), alive);
  }

  std::tie(z_re, z_im, slope_re, slope_im) =
      std::tuple(kept.z.re.stored(), kept.z.im.stored(), kept.slope.re.stored(), kept.slope.im.stored());
  std::tie(index, live) = std::pair(kept.index.stored(), alive.stored());
  const Column runs_done = runs.stored();
  const Column has_repeated = repeated.stored();
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    auto& state = pixels[i]->traveller.state;
    bool inside = has_repeated[i] > 0;
    state.orbit.z = {z_re[i], z_im[i]};
    if constexpr (Iterator::with_distance) state.orbit.slope = {slope_re[i], slope_im[i]};
    if constexpr (is_perturbation<Iterator>) {
      state.index = static_cast<int>(std::bit_cast<Integer>(index[i]));
      inside = inside && state.index == state.remembered_index;
    }
    const int done = run * static_cast<int>(runs_done[i]);
    iterator.close_round(state, done);
    pixels[i]->work += done;
    if (inside) pixels[i]->fate = Fate::inside;
    if (live[i] == 0 && has_repeated[i] == 0) pixels[i]->fate = Fate::escaping;
  }
}

}  // namespace lanes
