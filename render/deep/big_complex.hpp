#pragma once

#include "render/deep/big_float.hpp"

namespace mandelscope {

struct BigComplex {
  BigFloat re;
  BigFloat im;

  explicit BigComplex(mpfr_prec_t bits) : re(bits), im(bits) {}
  BigComplex(const Point& point, mpfr_prec_t bits) : re(point.re, bits), im(point.im, bits) {}

  /// Normalised.
  Offset to_wide() const { return normalised(combined(re.to_wide(), im.to_wide())); }
};

/// z ← z² + c in MPFR, at a precision that may change on the way.
class BigOrbit {
 public:
  BigOrbit(const Point& start, const Point& c, mpfr_prec_t most_bits)
      : exact_c_(c, most_bits),
        c_(c, most_bits),
        z_(start, most_bits),
        sum_(most_bits),
        difference_(most_bits),
        product_(most_bits) {}

  const BigComplex& z() const { return z_; }
  mpfr_prec_t bits() const { return mpfr_get_prec(sum_.get()); }

  /// All operands share one precision, which is MPFR's fast case.
  void set_bits(mpfr_prec_t bits) {
    for (BigFloat* kept : {&z_.re, &z_.im}) mpfr_prec_round(kept->get(), bits, MPFR_RNDN);
    for (BigFloat* spare : {&c_.re, &c_.im, &sum_, &difference_, &product_})
      mpfr_set_prec(spare->get(), bits);
    mpfr_set(c_.re.get(), exact_c_.re.get(), MPFR_RNDN);
    mpfr_set(c_.im.get(), exact_c_.im.get(), MPFR_RNDN);
  }

  /// Two products: (x + y)(x − y) and xy.
  void step() {
    mpfr_add(sum_.get(), z_.re.get(), z_.im.get(), MPFR_RNDN);
    mpfr_sub(difference_.get(), z_.re.get(), z_.im.get(), MPFR_RNDN);
    mpfr_mul(product_.get(), z_.re.get(), z_.im.get(), MPFR_RNDN);
    mpfr_mul_2ui(product_.get(), product_.get(), 1, MPFR_RNDN);
    mpfr_add(z_.im.get(), product_.get(), c_.im.get(), MPFR_RNDN);
    mpfr_mul(product_.get(), sum_.get(), difference_.get(), MPFR_RNDN);
    mpfr_add(z_.re.get(), product_.get(), c_.re.get(), MPFR_RNDN);
  }

 private:
  BigComplex exact_c_;
  BigComplex c_;
  BigComplex z_;
  BigFloat sum_;
  BigFloat difference_;
  BigFloat product_;
};

/// How many steps at this precision take about a millisecond, which is how often to look up from the work.
inline std::int64_t steps_between_reports(mpfr_prec_t bits) { return 1 + (std::int64_t{1} << 19) / bits; }

}  // namespace mandelscope
