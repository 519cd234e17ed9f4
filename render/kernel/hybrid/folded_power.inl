// A hybrid's step, over scalars or vectors; see complex.inl for why there is no include guard.

/// How an orbit's value changes from one pixel to the next on the right (x), and to the next above (y). A
/// fold makes a formula other than analytic, so this takes a whole matrix.
template <Tracking tracking, class Real>
struct JacobianTracker {};

template <class Real>
struct JacobianTracker<Tracking::derivative, Real> {
  Matrix<Real> jacobian;
};

/// The tracker is a base class so that an empty one takes no room.
template <Tracking tracking, class Real>
struct HybridOrbit : JacobianTracker<tracking, Real> {
  Complex<Real> z;
};

/// z ← after(before(z)^p) + c. The parameters say what is known of the steps at compile time: their power,
/// or 0, and their folds. They change the speed, and not one bit of a result.
template <int known_power = 0, KnownFolds known_folds = KnownFolds::any>
struct FoldedPower {
  static constexpr bool is_square = known_power == 2;

  static MANDELSCOPE_PORTABLE int power_of(const StepCode& code) {
    return known_power != 0 ? known_power : code.power;
  }

  static MANDELSCOPE_PORTABLE bool folds_after(const StepCode& code) {
    return known_folds == KnownFolds::any && code.folds_after;
  }

  /// `z` times the slopes that a fold has at `at`.
  template <class Real>
  static MANDELSCOPE_PORTABLE Complex<Real> sloped(const FoldCode& fold, const Complex<Real>& z,
                                                   const Complex<Real>& at) {
    return {times_slope(z.re, at.re, fold.x), times_slope(z.im, at.im, fold.y)};
  }

  template <class Real>
  static MANDELSCOPE_PORTABLE Complex<Real> folded(const FoldCode& fold, const Complex<Real>& z) {
    return sloped(fold, z, z);
  }

  /// fold(Z + z) − fold(Z) without cancellation, which other programs call diffabs. `sum` is Z + z.
  template <class Real>
  static MANDELSCOPE_PORTABLE Complex<Real> folded_difference(const FoldCode& fold,
                                                              const Complex<Real>& reference,
                                                              const Complex<Real>& z,
                                                              const Complex<Real>& sum) {
    return folded_sum_less(fold, reference, z, sum, folded(fold, reference));
  }

  /// wⁿ, for n from 1 to 16.
  template <class Real>
  static MANDELSCOPE_PORTABLE Complex<Real> raised(const Complex<Real>& w, int n) {
    Complex<Real> result = w;
    for (int bit = second_bit(n); bit > 0; bit >>= 1) {
      result = result * result;
      if ((n & bit) != 0) result = result * w;
    }
    return result;
  }

  /// (wᵖ − uᵖ) / d for w = u + d, without the subtraction. The sum for n gives that for 2n and for n + 1.
  template <class Real>
  static MANDELSCOPE_PORTABLE Complex<Real> secant_slope(const Complex<Real>& u, const Complex<Real>& d,
                                                         const Complex<Real>& w, int power) {
    const Real two = constant_like(u.re, 2);
    Complex<Real> sum{mul_add(two, u.re, d.re), mul_add(two, u.im, d.im)};
    Complex<Real> of_w = w;
    Complex<Real> of_u = u;
    for (int bit = second_bit(power);; bit >>= 1) {
      const bool is_odd = (power & bit) != 0;
      if (is_odd || bit > 1) of_u = of_u * of_u;
      if (is_odd) sum = product_plus(sum, w, of_u);
      if (bit == 1) return sum;
      of_w = of_w * of_w;
      if (is_odd) {
        of_w = of_w * w;
        of_u = of_u * u;
      }
      sum = sum * (of_w + of_u);
    }
  }

  /// Takes a Jacobian through a step, but for what c adds. `lower` is the folded value to the power p − 1.
  /// Only the signs of `at_before` and `at_after` count: they say on which sides of the folds the orbit is.
  template <class Real>
  static MANDELSCOPE_PORTABLE Matrix<Real> chained(const StepCode& code, const Matrix<Real>& jacobian,
                                                   const Complex<Real>& lower, const Complex<Real>& at_before,
                                                   const Complex<Real>& at_after) {
    const Complex<Real> slope = lower * constant_like(lower.re, power_of(code));
    const Matrix<Real> result{slope * sloped(code.before, jacobian.x, at_before),
                              slope * sloped(code.before, jacobian.y, at_before)};
    if (!folds_after(code)) return result;
    return {sloped(code.after, result.x, at_after), sloped(code.after, result.y, at_after)};
  }

  /// The constant changes by `c_slope` from one pixel to the next.
  template <Tracking tracking, class Real>
  static MANDELSCOPE_PORTABLE void step(const StepCode& code, HybridOrbit<tracking, Real>& orbit,
                                        const Complex<Real>& c, const Matrix<Real>& c_slope) {
    const Complex<Real> w = folded_before(code, orbit.z);
    const Complex<Real> lower = raised(w, power_of(code) - 1);
    const Complex<Real> power = lower * w;
    if constexpr (tracking == Tracking::derivative)
      orbit.jacobian = plus(chained(code, orbit.jacobian, lower, orbit.z, power), c_slope);
    orbit.z = folds_after(code) ? folded(code.after, power) + c : product_plus(lower, w, c);
  }

  /// The step of z, a pixel's difference from the value Z of a reference orbit. `sum` is Z + z. `kept` is 1,
  /// or 0 to rebase first. `reference_power` is before(kept · Z)ᵖ, which only a second fold needs.
  template <Tracking tracking, class Real>
  static MANDELSCOPE_PORTABLE void perturbed_step(const StepCode& code, HybridOrbit<tracking, Real>& orbit,
                                                  const Complex<Real>& reference, const Complex<Real>& sum,
                                                  const Real& kept, const Complex<Real>& reference_power,
                                                  const Complex<Real>& c, const Matrix<Real>& c_slope) {
    // This is before(sum). Products spare a card's logic units, which are the busier ones here.
    const Complex<Real> w = by_component(slopes_at(code.before, sum), sum);
    const Complex<Real> folded_reference = folded_before(code, reference) * kept;
    const Complex<Real> u = folded_sum_less(code.before, reference, orbit.z, sum, folded_reference);
    const Complex<Real> difference = u * secant_slope(folded_reference, u, w, power_of(code));
    const Complex<Real> power = reference_power + difference;
    if constexpr (tracking == Tracking::derivative)
      orbit.jacobian =
          plus(chained(code, orbit.jacobian, raised(w, power_of(code) - 1), sum, power), c_slope);
    orbit.z =
        (folds_after(code) ? folded_difference(code.after, reference_power, difference, power) : difference) +
        c;
  }

  /// `perturbed_step`, to the last bit, for a pixel on the same side of every fold as its reference. The
  /// folds then only multiply the power's components by `signs`.
  template <Tracking tracking, class Real>
  static MANDELSCOPE_PORTABLE void step_beside_folds(const StepCode& code, HybridOrbit<tracking, Real>& orbit,
                                                     const Complex<Real>& reference,
                                                     const Complex<Real>& signs, const Complex<Real>& c,
                                                     const Matrix<Real>& c_slope) {
    const Complex<Real> w = reference + orbit.z;
    if constexpr (tracking == Tracking::derivative) {
      const Complex<Real> slope = raised(w, power_of(code) - 1) * constant_like(w.re, power_of(code));
      orbit.jacobian = {signed_plus(signs, slope * orbit.jacobian.x, c_slope.x),
                        signed_plus(signs, slope * orbit.jacobian.y, c_slope.y)};
    }
    orbit.z = signed_plus(signs, orbit.z * secant_slope(reference, orbit.z, w, power_of(code)), c);
  }

 private:
  /// The bit below the highest that is set in n, which is at most 16.
  static MANDELSCOPE_PORTABLE int second_bit(int n) { return n < 4 ? n / 2 : n < 8 ? 2 : n < 16 ? 4 : 8; }

  template <class Real>
  static MANDELSCOPE_PORTABLE Complex<Real> folded_before(const StepCode& code, const Complex<Real>& z) {
    if constexpr (known_folds == KnownFolds::bars) {
      return {std::abs(z.re), std::abs(z.im)};
    } else {
      return folded(code.before, z);
    }
  }

  /// fold(Z + z) − `base`, which is fold(Z) or 0. What is added to ±z is exact: ±Z, ±2Z or 0.
  template <class Real>
  static MANDELSCOPE_PORTABLE Complex<Real> folded_sum_less(const FoldCode& fold,
                                                            const Complex<Real>& reference,
                                                            const Complex<Real>& z, const Complex<Real>& sum,
                                                            const Complex<Real>& base) {
    const Complex<Real> slopes = slopes_at(fold, sum);
    return signed_plus(slopes, z, signed_plus(slopes, reference, base * constant_like(z.re, -1)));
  }

  template <class Real>
  static MANDELSCOPE_PORTABLE Complex<Real> slopes_at(const FoldCode& fold, const Complex<Real>& at) {
    return {slope_at(at.re, fold.x), slope_at(at.im, fold.y)};
  }

  template <class Real>
  static MANDELSCOPE_PORTABLE Complex<Real> by_component(const Complex<Real>& signs, const Complex<Real>& z) {
    return {signs.re * z.re, signs.im * z.im};
  }

  template <class Real>
  static MANDELSCOPE_PORTABLE Complex<Real> signed_plus(const Complex<Real>& signs, const Complex<Real>& z,
                                                        const Complex<Real>& c) {
    return {mul_add(signs.re, z.re, c.re), mul_add(signs.im, z.im, c.im)};
  }

  template <class Real>
  static MANDELSCOPE_PORTABLE Matrix<Real> plus(const Matrix<Real>& a, const Matrix<Real>& b) {
    return {a.x + b.x, a.y + b.y};
  }
};
