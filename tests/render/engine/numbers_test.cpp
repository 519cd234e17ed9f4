#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <random>

#include "render/numbers/sort.hpp"
#include "render/reference/build_reference.hpp"
#include "render/reference/engine/cpu_stepper.hpp"
#include "render/reference/orbit/exact_count.hpp"
#include "render/reference/orbit/orbit_engine.hpp"
#include "render/reference/search/minibrot.hpp"
#include "render/scene/limits.hpp"
#include "render/scene/scene.hpp"
#include "tests/render/engine/mpfr_orbit.hpp"

namespace mandelscope {
namespace {

/// Seeded, so that a failure comes back.
class Numbers : public testing::Test {
 protected:
  double between(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }
  int whole_between(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }

  Offset some_wide(int exponent) { return normalised(Offset{{between(-2, 2), between(-2, 2)}, exponent}); }

  View some_view() {
    return {{Decimal::from_double(between(-2, 2)), Decimal::from_double(between(-2, 2))},
            zoom_from_log2(between(-5, 3000)),
            between(-400, 400),
            whole_between(0, 1) == 1,
            std::exp(between(-2, 2)),
            between(-180, 180)};
  }

 private:
  std::mt19937 random_{20261225};
};

template <class Real>
std::complex<long double> as_long(const Wide<Real>& z, int less = 0) {
  return {std::ldexp(static_cast<long double>(z.mantissa.re), z.exponent - less),
          std::ldexp(static_cast<long double>(z.mantissa.im), z.exponent - less)};
}

TEST_F(Numbers, WideArithmeticMatchesLongDoubles) {
  for (int i = 0; i < 2000; ++i) {
    const int far = whole_between(-3'000'000, 3'000'000);
    const Offset a = some_wide(far + whole_between(-80, 80));
    const Offset b = some_wide(far + whole_between(-80, 80));
    const auto x = as_long(a, far);
    const auto y = as_long(b, far);
    EXPECT_LT(std::abs(as_long(normalised(a + b), far) - (x + y)), 1e-15L * (std::abs(x) + std::abs(y)));
    EXPECT_LT(std::abs(as_long(normalised(a * b), 2 * far) / (x * y) - 1.0L), 1e-15L);
    EXPECT_LT(std::abs(as_long(reciprocal(a), -far) * x - 1.0L), 1e-15L);
    EXPECT_LT(std::abs(as_long(wide_cast<float>(a) * wide_cast<float>(b), 2 * far) / (x * y) - 1.0L), 1e-6L);
    EXPECT_EQ(smaller(a, b), std::max(std::abs(x.real()), std::abs(x.imag())) <
                                 std::max(std::abs(y.real()), std::abs(y.imag())));
    EXPECT_EQ(as_long(a + Offset{}, far), x);
    EXPECT_EQ(normalised(a + -a).exponent, zero_exponent);
  }
}

TEST_F(Numbers, DecimalArithmeticMatchesIntegers) {
  const auto millionths = [](std::int64_t n) { return Decimal::parse(std::to_string(n) + "e-6"); };
  for (int i = 0; i < 2000; ++i) {
    const std::int64_t a = whole_between(-999, 999) * std::llround(std::pow(10, whole_between(0, 6)));
    const std::int64_t b = whole_between(-1'000'000'000, 1'000'000'000) >> whole_between(0, 31);
    EXPECT_EQ(millionths(a) + millionths(b), millionths(a + b));
    EXPECT_EQ(millionths(a) * millionths(b), Decimal::parse(std::to_string(a * b) + "e-12"));
    EXPECT_EQ(millionths(a) <=> millionths(b), a <=> b);
    EXPECT_EQ(millionths(b).rounded(3), millionths(1000 * std::llround(static_cast<double>(b) / 1000)));
    EXPECT_EQ(Decimal::parse(millionths(b).text()), millionths(b));
  }
}

TEST_F(Numbers, DecimalsThatBeginAlikeAreSubtracted) {
  const auto difference = [](const char* a, const char* b) {
    return (Decimal::parse(a) - Decimal::parse(b)).text();
  };
  EXPECT_EQ(difference("1.2345", "1.2345"), "0");
  EXPECT_EQ(difference("1.2345", "1.23"), "0.0045");
  EXPECT_EQ(difference("-1.23", "-1.23007"), "0.00007");
  EXPECT_EQ(difference("1.24", "1.23999"), "0.00001");
  EXPECT_EQ(difference("12300", "12301.5"), "-1.5");
  EXPECT_EQ(difference("123", "12.3"), "110.7");
}

TEST_F(Numbers, DecimalsAreReadAsTypedOrRefused) {
  for (const char* typed : {"-0,75", "−0.75", " -.75 ", "-7.5E-01", "-0.7\r\n5"})
    EXPECT_EQ(Decimal::parse(typed).text(), "-0.75");
  for (const char* typed :
       {"", "nan", "inf", "1@2", "1.2.3", "1,000.5", "1e", "e5", "--1", "0x10", "1e99999999999999999999"}) {
    EXPECT_THROW(Decimal::parse(typed), InputError) << typed;
  }
  EXPECT_THAT([] { Decimal::parse(std::string(Decimal::max_digits + 1, '7')); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("2,000,000 digits")));
}

TEST_F(Numbers, ViewsMapPixelsBothWaysAndZoomAboutAPoint) {
  for (int i = 0; i < 200; ++i) {
    const View view = some_view();
    const Size size{whole_between(1, 4000), whole_between(1, 4000)};
    const PixelPoint pixel{between(0, size.width), between(0, size.height)};
    const Point point = point_at(view, size, pixel);
    const auto expect_at = [&](const View& in, double right, double down) {
      EXPECT_NEAR(pixel_of(in, size, point).x, pixel.x + right, 1e-5);
      EXPECT_NEAR(pixel_of(in, size, point).y, pixel.y + down, 1e-5);
    };
    expect_at(view, 0, 0);
    expect_at(zoomed(view, size, pixel, between(-4, 4)), 0, 0);
    expect_at(dragged(view, size, 100, -7), 100, -7);
  }
}

TEST_F(Numbers, ViewsFollowTheStatedGeometry) {
  for (int i = 0; i < 100; ++i) {
    const View view{{}, Decimal::from_double(between(0.01, 50)), between(-400, 400), i % 2 == 1};
    const double u = 10.5 - 150;
    const double v = (100 - 30.5) * (view.mirrored ? -1 : 1);
    const auto expected =
        std::polar(4 / (view.zoom.to_double() * 200), view.rotation * std::numbers::pi / 180) *
        std::complex(u, v);
    const Point point = point_at(view, {300, 200}, {10.5, 30.5});
    EXPECT_LT(std::abs(std::complex(point.re.to_double(), point.im.to_double()) / expected - 1.0), 1e-10);
  }
}

// Near i a difference grows by 2^1.25 a step, so the last value shows an error in the last bits of the first.
TEST_F(Numbers, OrbitsKeepEveryBitThatTheyAreAskedFor) {
  constexpr int spare_bits = 40;
  for (const int bits : {64, 128, 500, 832, 896, 960, 3200, 4000, 12800}) {
    const int depth = bits - spare_bits;
    const Point c = moved({Decimal(), Decimal::parse("1")}, some_wide(-depth), -bits - 64);
    const int steps = depth * 4 / 5 - 2;
    const double log2_pixel = -depth;
    const auto engine = make_orbit_engine({{Point{}, c}, true, log2_pixel, log2_pixel, 1024, steps});
    Offset z;
    for (int step = 0; step < steps; ++step) engine->advance({&z, 1});
    const Complex<double> exact = narrow(mpfr_orbit(c, steps, bits + 64).to_wide());
    EXPECT_GT(std::abs(exact.re * (exact.re + 1)), 1e-4) << "the orbit has not left that of i";
    EXPECT_NEAR(narrow(z).re, exact.re, 1e-9) << bits;
    EXPECT_NEAR(narrow(z).im, exact.im, 1e-9) << bits;
  }
}

TEST(FindMinibrot, FindsTheAirplane) {
  const Minibrot found = find_minibrot({Decimal::parse("-1.76"), Decimal::parse("0.001")}, -6, 1000).value();
  EXPECT_EQ(found.period, 3);
  EXPECT_NEAR(found.nucleus.re.to_double(), -1.7548776662466927, 1e-10);
  EXPECT_NEAR(found.nucleus.im.to_double(), 0, 1e-10);
  EXPECT_NEAR(std::exp2(found.log2_size), 0.019, 0.001);
  EXPECT_EQ(find_minibrot({Decimal::parse("1"), Decimal::parse("1")}, -10, 1000).has_value(), false);
}

TEST(FindMinibrot, TakesNoBulbForOne) {
  const auto near = [](const char* re, const char* im, double log2_radius) {
    return find_minibrot({Decimal::parse(re), Decimal::parse(im)}, log2_radius, 4000);
  };
  EXPECT_FALSE(near("-1.001", "0", -8));         // period 2
  EXPECT_FALSE(near("-0.1226", "0.7449", -10));  // period 3
  EXPECT_FALSE(near("-0.68737", "0.34475", -14));
  EXPECT_FALSE(near("-1.7729", "0", -12));  // period 6, on the airplane
  EXPECT_FALSE(near("-0.75", "0", -3.5));   // a root
  EXPECT_EQ(near("-0.1565", "1.0322", -10).value().period, 4);
}

TEST(FindMinibrot, GivesADeepOnesSizeAndOrientation) {
  const Minibrot found = find_minibrot({Decimal(), Decimal::parse("1")}, -300, 10000).value();
  const auto count_at = [&](double along) {
    const Offset size = exp2_wide(found.log2_size);
    const double turn = found.orientation * std::numbers::pi / 180;
    const Point c =
        moved(found.nucleus, size * widen(Complex<double>{along * std::cos(turn), along * std::sin(turn)}),
              found.log2_size - 30);
    return exact_count({}, c, 60 * found.period, 256, 800);
  };
  EXPECT_EQ(count_at(-1), -1);  // the period-2 disc
  EXPECT_EQ(count_at(0.2), -1);
  EXPECT_GT(count_at(0.4), 0);  // past the cusp
}

// From here to the minibrot's size are 6,000 bits, which would take 130 passes at 45 bits each.
TEST(FindMinibrot, DoublesItsBitsEachPass) {
  int passes = 0;
  const auto open = [&] {
    ++passes;
    return std::make_unique<CpuStepper>();
  };
  const Minibrot found =
      find_minibrot({Decimal(), Decimal::parse("1")}, -6000, 10000, {}, {OrbitDevices::Choice::gpu, open})
          .value();
  EXPECT_THAT(passes, testing::AllOf(testing::Gt(5), testing::Lt(20)));
  // The value after one period is in proportion to the distance from the true nucleus.
  const auto log2_end = [&](const Point& c) {
    return log2_abs(mpfr_orbit(c, found.period, 12'500).to_wide());
  };
  const Point aside = moved(found.nucleus, exp2_wide(found.log2_size), found.log2_size - 60);
  EXPECT_LT(log2_end(found.nucleus), log2_end(aside) - 32);
}

TEST_F(Numbers, AreSortedAsTheStandardLibrarySortsThem) {
  for (const int size : {0, 1, 2, 7, 129, 1000, 8192}) {
    for (const int kinds : {1, 2, 30, 1 << 30}) {
      std::vector<double> values(size);
      for (double& value : values) value = 1e9 + 0.125 * whole_between(1, kinds);
      std::vector<double> expected = values;
      std::ranges::sort(expected);
      sort_rising(values);
      EXPECT_EQ(values, expected) << size << " values of " << kinds << " kinds";
    }
  }
}

TEST(BuildReference, StopsEarlyWhereItCanAndWhenAsked) {
  const auto length = [](const char* re) {
    return build_reference({.point = {Decimal::parse(re), {}},
                            .log2_pixel = -110,
                            .log2_radius = -100,
                            .limit = max_iterations})
        .store.values.size();
  };
  EXPECT_EQ(length("-1"), 3U);      // a nucleus
  EXPECT_LT(length("0.3"), 30U);    // it escapes
  EXPECT_LT(length("0.1"), 2000U);  // it falls into a cycle

  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(
      build_reference({.point = {Decimal::parse("-2"), {}}, .limit = max_iterations}, {source.get_token()}),
      Cancelled);
}

}  // namespace
}  // namespace mandelscope
