#include <gmock/gmock.h>

#include "render/device/cpu/instruction_sets.hpp"
// After the choice of sets.
#include <hwy/targets.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "render/engine/core/number_choice.hpp"
#include "render/reference/orbit/exact_count.hpp"
#include "tests/render/engine/on_each_backend.hpp"

namespace mandelscope {
namespace {

class Counts : public OnEachBackend {
 protected:
  /// Returns the number type that drew it.
  NumberType expect_exact(const Scene& scene, const EngineOptions& options, int samples = 24) {
    const Still still = renderer->prepare(scene, {640, 360}, options);
    const Verdict verdict = verify(*renderer, still, samples);
    EXPECT_TRUE(verdict.passed()) << name_of(still.number_type) << " at zoom " << scene.view.zoom.text();
    EXPECT_GE(verdict.agreed, samples * 2 / 3)
        << name_of(still.number_type) << " at zoom " << scene.view.zoom.text();
    return still.number_type;
  }

  void expect_exact_with_both_mantissas(const Scene& scene) {
    for (const Precision precision : {Precision::f32, Precision::f64})
      expect_exact(scene, {.precision = precision});
  }
};
MANDELSCOPE_ON_EACH_BACKEND(Counts);

TEST_P(Counts, AreExactOnBothSidesOfEveryChangeOfNumberType) {
  const auto either_side = [&](int bits, Precision precision) {
    Scene scene = seahorses("1", 4000);
    const double change = std::log2(4.0 / 360) - log2_smallest_pixel(bits);
    scene.view.zoom = zoom_from_log2(change - 0.01);
    const NumberType before = expect_exact(scene, {.precision = precision});
    scene.view.zoom = zoom_from_log2(change + 0.01);
    return std::pair(before, expect_exact(scene, {.precision = precision}));
  };
  EXPECT_EQ(either_side(24, Precision::f32), std::pair(NumberType::direct_f32, NumberType::perturbation_f32));
  EXPECT_EQ(either_side(53, Precision::f64), std::pair(NumberType::direct_f64, NumberType::perturbation_f64));
  if (backend->info().fast_doubles) {
    EXPECT_EQ(either_side(24, Precision::automatic),
              std::pair(NumberType::direct_f32, NumberType::direct_f64));
  }
}

TEST_P(Counts, AreExactWhereHardwareExponentsEnd) {
  for (const char* zoom : {"1e34", "1e39", "1e304", "1e325"})
    expect_exact_with_both_mantissas(scene_at("0", "1", zoom, 2000));
}

TEST_P(Counts, AreExactAtCentresOfFewDigits) {
  for (const char* re : {"-2", "0", "0.25", "0.5"})
    expect_exact_with_both_mantissas(scene_at(re, "0", "1e100", 1000));
}

TEST_P(Counts, TheInsideIsSeenEarlyAtDepth) {
  for (const char* re : {"0", "-1", "0.1"}) {
    const Tile tile =
        render(scene_at(re, "0", "1e100", 100'000'000), {4, 3}, {.counts = true, .planes = {.work = true}});
    EXPECT_THAT(tile.counts, testing::Each(-1)) << re;
    EXPECT_THAT(tile.planes.work, testing::Each(testing::Lt(100'000U))) << re;
  }
}

TEST_P(Counts, AreExactAroundADeepMinibrotWithEachShortcutOff) {
  const Scene scene = minibrot_near_i(100, 60);
  for (const Shortcuts shortcuts :
       {Shortcuts{}, {.cardioid = false}, {.minibrot_loop = false}, {.skipping = false}}) {
    for (const Precision precision : {Precision::f32, Precision::f64})
      expect_exact(scene, {.precision = precision, .shortcuts = shortcuts});
  }
}

TEST_P(Counts, AreExactInDeepJuliaSets) {
  // 0 and i both lie on the Julia set of i, and the first is where pixels are squared.
  for (const char* im : {"0", "1"}) {
    for (const char* zoom : {"1", "1e7", "1e60"}) {
      Scene scene = scene_at("0", im, zoom, 2000);
      scene.fractal.julia = Point{Decimal(), Decimal::parse("1")};
      expect_exact_with_both_mantissas(scene);
    }
  }
}

TEST_P(Counts, VerifyFindsAWrongPicture) {
  Still still = renderer->prepare(scene_at("0", "1", "1e9", 1000), {640, 360});
  still.number_type = NumberType::direct_f32;
  EXPECT_GT(verify(*renderer, still, 24).wrong.size(), 12U);
}

TEST_P(Counts, DoNotDependOnShortcutsWithTheRealAxisOffCentre) {
  const Scene scene = scene_at("-0.8", "0.13", "2", 3000);
  EXPECT_EQ(counts(scene, {97, 61}), counts(scene, {97, 61}, {.shortcuts = {false, false, false, false}}));
}

TEST_P(Counts, EqualTheScalarLoopsWhateverTheLaunch) {
  const auto scalar = make_cpu_backend({.threads = 1, .simd = false});
  StillRenderer plain(*scalar);
  const Size size{67, 41};
  for (const Scene& scene :
       {seahorses("3", 150), seahorses("30", 2000), seahorses("1e7", 2000), minibrot_near_i(60, 40)}) {
    for (const Precision precision : {Precision::f32, Precision::f64}) {
      EngineOptions options{.precision = precision};
      const auto expected =
          plain.render(plain.prepare(scene, size, options), {0, 0, size.width, size.height}, {.counts = true})
              .counts;
      EXPECT_GT(std::set(expected.begin(), expected.end()).size(), 20U);
      for (const Launch launch :
           {Launch{}, {{7, 5}, 3, 8, 32}, {{1, 1}, 64, 32, 100}, {{256, 1}, 2, 16, 500}}) {
        options.launches.fill(launch);
        EXPECT_EQ(counts(scene, size, options), expected)
            << scene.view.zoom.text() << ", block width " << launch.block.width;
      }
    }
  }
}

TEST_P(Counts, OnTheRealAxisStayOnIt) {
  const Size size{301, 1};
  const Scene scene = scene_at("-1.7", "0", "2100", 20000);  // from −1.99 to −1.41, where orbits are chaotic
  for (const Precision precision : {Precision::f32, Precision::f64})
    EXPECT_EQ(std::ranges::max(counts(scene, size, {.precision = precision})), -1);
}

TEST_P(Counts, ThatFallOntoTheRealAxisStayOnIt) {
  Scene scene = scene_at("0", "0", "20", 5000);  // the middle column's squares are real
  scene.fractal.julia = {Decimal::parse("-1.9"), Decimal()};
  for (const Precision precision : {Precision::f32, Precision::f64})
    EXPECT_EQ(std::ranges::max(counts(scene, {1, 61}, {.precision = precision})), -1);
}

TEST(Vectors, EqualTheScalarLoopInEveryInstructionSet) {
  Scene julia = scene_at("0", "1", "1e40", 2000);
  julia.fractal.julia = julia.view.centre;
  const auto draw = [](const Scene& scene, Precision precision, bool distances, bool simd) {
    const auto backend = make_cpu_backend({.simd = simd});
    StillRenderer renderer(*backend);
    return renderer.render(renderer.prepare(scene, {37, 23}, {.precision = precision}), {0, 0, 37, 23},
                           {.counts = true, .planes = {.fraction = true, .distance = distances}});
  };
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    SCOPED_TRACE(cpu_device().instruction_set);
    for (const Scene& scene :
         {seahorses("30", 500), seahorses("1e15", 9000), minibrot_near_i(400, 40), julia}) {
      for (const Precision precision : {Precision::f32, Precision::f64}) {
        for (const bool distances : {false, true}) {
          const Tile expected = draw(scene, precision, distances, false);
          const Tile tile = draw(scene, precision, distances, true);
          EXPECT_GT(std::set(expected.counts.begin(), expected.counts.end()).size(), 4U);
          EXPECT_TRUE(tile.counts == expected.counts && tile.planes.fraction == expected.planes.fraction &&
                      tile.planes.distance == expected.planes.distance)
              << scene.view.zoom.text() << (distances ? ", with distances" : "");
        }
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_P(Counts, InThinWarpsEqualTheCpus) {
  const auto cpu = make_cpu_backend();
  StillRenderer other(*cpu);
  const Size size{400, 225};  // enough for thin warps to be repacked
  for (const Precision precision : {Precision::f32, Precision::f64}) {
    EngineOptions options{.precision = precision};
    const Still still = other.prepare(seahorses("30", 1500), size, options);
    const Tile expected = other.render(still, {0, 0, size.width, size.height}, {.counts = true});
    options.launches.fill(Launch{{8, 8}, 4, 16, 256});
    EXPECT_TRUE(counts(still.scene, size, options) == expected.counts);
  }
}

TEST_P(Counts, InWarpsThatPackThemselvesEqualTheCpus) {
  if (GetParam() == "cpu") GTEST_SKIP() << "only a card has warps";
  const auto cpu = make_cpu_backend();
  StillRenderer other(*cpu);
  const Size size{1031, 577};  // several tiles for each warp of a large card, and ragged edges
  const Channels channels{.counts = true, .planes = {.fraction = true}};
  for (const Scene& scene :
       {seahorses("1e7", 1777), seahorses("600", 1500), scene_at("-1.77", "0", "500", 700)}) {
    const Tile expected = other.render(other.prepare(scene, size, {.precision = Precision::f64}),
                                       {0, 0, size.width, size.height}, channels);
    for (const Launch launch : {Launch{}, {{32, 1}, 1, 32, 300}, {{1, 64}, 1, 16, 1 << 20}}) {
      EngineOptions options{.precision = Precision::f64};
      options.launches.fill(launch);
      const Tile drawn = render(scene, size, channels, options);
      EXPECT_TRUE(drawn.counts == expected.counts) << scene.view.zoom.text() << ", " << launch.block.width;
      EXPECT_TRUE(std::ranges::equal(drawn.planes.fraction, expected.planes.fraction,
                                     [](float a, float b) { return std::abs(a - b) < 1e-3F; }));
    }
  }
}

TEST_P(Counts, StopExactlyAtTheLimit) {
  const auto far = counts(seahorses("2", 1000), {64, 40});
  for (const std::int64_t limit : {1, 7, 8, 9, 24, 41}) {
    auto expected = far;
    std::ranges::replace_if(
        expected, [limit](std::int64_t count) { return count > limit; }, -1);
    EXPECT_EQ(counts(seahorses("2", limit), {64, 40}), expected) << limit;
  }
}

// Billions of real steps would take too long, so each skip is made to claim more steps than it takes. A count
// is then linear in that factor, and two small factors predict it for a large one.
TEST_P(Counts, PassThirtyTwoBitsUnwrapped) {
  const Size size{32, 24};
  Still still = renderer->prepare(minibrot_near_i(60, 100), size);
  const Reference original = *still.reference;
  const auto draw = [&](int factor, std::int64_t limit) {
    Reference stretched = original;
    for (Skip<double>& entry : stretched.table.entries) entry.length *= factor;
    still.reference = std::make_shared<const Reference>(std::move(stretched));
    still.scene.iterations = limit;
    return renderer->render(still, {0, 0, size.width, size.height}, {.counts = true}).counts;
  };
  constexpr int factor = 1 << 23;
  const auto once = draw(1, 1 << 20);
  const auto doubled = draw(2, 1 << 21);
  ASSERT_GT(std::ranges::max(draw(factor, 1LL << 36)), 1LL << 32);
  for (const std::int64_t limit : {(1LL << 31) - 1, 1LL << 31, (1LL << 32) + 5, 1LL << 36}) {
    std::vector<std::int64_t> expected;
    for (std::size_t i = 0; i < once.size(); ++i) {
      const std::int64_t count = once[i] + (factor - 1) * (doubled[i] - once[i]);
      expected.push_back(once[i] < 0 || count > limit ? -1 : count);
    }
    EXPECT_EQ(draw(factor, limit), expected) << limit;
  }
}

TEST_P(Counts, ReachTheFarEndOfATallPicture) {
  const Scene scene = scene_at("-0.1", "0", "2", 30);
  const Size size{1, 70001};
  const auto drawn = counts(scene, size, {.block = Size{1, 1}});
  for (const int row : {0, 35000, 65534, 65536, 70000}) {
    EXPECT_EQ(drawn[row], exact_count({}, point_at(scene.view, size, {0.5, row + 0.5}), 30, 256, 128)) << row;
  }
}

TEST_P(Counts, RefuseWhatCannotBeDrawn) {
  EXPECT_THAT(
      [&] {
        counts(seahorses("1e20", 100), {8, 8}, {.method = Method::direct});
      },
      testing::ThrowsMessage<InputError>(testing::HasSubstr("direct iteration")));
  if (GetParam() == "cuda") {
    EXPECT_THAT(
        [&] {
          counts(seahorses("1", 100), {8, 8}, {.block = Size{64, 32}});
        },
        testing::ThrowsMessage<InputError>(testing::HasSubstr("2048 threads")));
  }
}

TEST_P(Counts, AutomaticLimitRisesAndFalls) {
  Scene deep = minibrot_near_i(1000, 1);
  const std::int64_t period = deep.iterations;
  deep.automatic_iterations = true;
  EXPECT_GT(renderer->prepare(deep, {48, 32}).scene.iterations, 30 * period);

  Scene outside = scene_at("0", "1", "1e5", 50'000'000);
  EXPECT_EQ(renderer->prepare(outside, {48, 32}).scene.iterations, 50'000'000);
  outside.automatic_iterations = true;
  EXPECT_EQ(renderer->prepare(outside, {48, 32}).scene.iterations, 1000);
}

TEST(NumberChoice, SparesSlowDoubles) {
  const BackendInfo geforce{"cuda", "", false, true};
  EXPECT_EQ(choose_number_type(seahorses("1e6", 100), {640, 360}, {}, geforce), NumberType::perturbation_f32);
  EXPECT_EQ(choose_number_type(seahorses("1e6", 100), {640, 360}, {.precision = Precision::f64}, geforce),
            NumberType::direct_f64);
}

}  // namespace
}  // namespace mandelscope
