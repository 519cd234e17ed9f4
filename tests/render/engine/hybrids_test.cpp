#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "render/engine/core/number_choice.hpp"
#include "render/formula/formula_text.hpp"
#include "render/kernel/hybrid/folded_power.hpp"
#include "render/reference/orbit/exact_count.hpp"
#include "tests/render/engine/on_each_backend.hpp"
#include "tests/render/engine/with_formula.hpp"
#include "tests/support/scratch_folder.hpp"

namespace mandelscope {
namespace {

/// The orbit of −2 lies on a fold at every step.
Scene ship_at(const char* zoom, std::int64_t limit) {
  return with_formula("burning-ship", scene_at("-2", "0", zoom, limit));
}

class Hybrids : public OnEachBackend {
 protected:
  double mean_work(const Scene& scene, const EngineOptions& options) {
    const std::vector<std::uint32_t> work =
        render(scene, {32, 18}, {.planes = {.work = true}}, options).planes.work;
    return std::accumulate(work.begin(), work.end(), 0.0) / static_cast<double>(work.size());
  }
};
MANDELSCOPE_ON_EACH_BACKEND(Hybrids);

TEST_P(Hybrids, AreExactOnAFoldWhereHardwareExponentsEnd) {
  for (const char* zoom : {"1e3", "1e10", "1e19", "1e38", "1e153", "1e308", "1e1000"}) {
    for (const Precision precision : {Precision::f32, Precision::f64}) {
      const Verdict verdict =
          verify(*renderer, renderer->prepare(ship_at(zoom, 4000), {640, 360}, {.precision = precision}), 16);
      EXPECT_TRUE(verdict.passed() && verdict.agreed > 10) << zoom;
    }
  }
}

// Both folds hold the orbits of about half of the pixels, and the centre's is not among them.
TEST_P(Hybrids, AreExactWhereAFoldHoldsOrbitsThatTheCentreLeaves) {
  const Scene on_a_cycle = with_formula(
      "(-|x|,y)^2(|x|,|y|)", scene_at("-0.157298106138375990825055520004801842395",
                                      "0.426662396202308634375858931544782192241", "1e20", 12'000));
  const Scene on_the_hull = with_formula("burning-ship", scene_at("-1.41", "1e-31", "1e30", 4000));
  for (const Scene& scene : {on_a_cycle, on_the_hull}) {
    const std::vector<std::int64_t> drawn = counts(scene, {16, 9});
    EXPECT_THAT(std::ranges::count(drawn, -1), testing::AllOf(testing::Gt(40), testing::Lt(100)));
    const Verdict verdict = verify(*renderer, renderer->prepare(scene, {16, 9}), 16);
    EXPECT_TRUE(verdict.passed() && verdict.agreed > 10);
  }
}

TEST_P(Hybrids, UseDoublesWhereAnAxisHoldsWhatFloatsCannot) {
  const auto type_at = [&](const char* im, const char* zoom) {
    const Scene scene = with_formula("burning-ship", scene_at("-1.41", im, zoom, 2000));
    return renderer->prepare(scene, {16, 9}, {.precision = Precision::f32}).number_type;
  };
  EXPECT_EQ(type_at("0", "1e40"), NumberType::perturbation_f64);
  EXPECT_EQ(type_at("1e-20", "1e40"), NumberType::perturbation_f32);
}

TEST(HybridReference, ThatLeavesAFoldServesNoViewThatTheFoldCrosses) {
  const auto request = [](const char* zoom) {
    return reference_request(with_formula("burning-ship", scene_at("-1.41", "1e-31", zoom, 4000)), {64, 36},
                             {});
  };
  const Reference beside = build_reference(request("1e40"));
  EXPECT_TRUE(serves(beside, request("1e33")));
  EXPECT_FALSE(serves(beside, request("1e30")));
  const Reference on_it = build_reference(request("1e30"));
  EXPECT_TRUE(serves(on_it, request("1e30")) && serves(on_it, request("1e15")));
}

// z₃ is within 1e-16 of c here.
TEST_P(Hybrids, AreExactWhereAJuliaSetsOrbitsLandOnItsOwnPoint) {
  Scene scene = with_formula("(-x,-y)^9;tricorn^15", scene_at("-1.2550080843", "-0.0740231364", "2.2e5", 10));
  scene.fractal.julia = Point{Decimal::parse("-6.461350057252338"), Decimal::parse("-5.076686427838844")};
  scene.escape_radius = 2;
  const Verdict verdict = verify(*renderer, renderer->prepare(scene, {64, 36}), 200);
  EXPECT_TRUE(verdict.passed() && verdict.agreed > 150);
}

// The two signs cancel in the square, but the engine does not know that.
// The middle pixel lands 1e-10 from c, whose orbit magnifies the rounding of floats 2e7 times.
TEST_P(Hybrids, AreExactWhereAHighPowerTakesALargePixelOntoItsJuliaPoint) {
  Scene scene = with_formula("mandelbrot^8;(x,-y)^13(-x,|y|)", scene_at("-0.057", "0", "0.574", 14));
  scene.fractal.julia = Point{Decimal::parse("-0.0567666138477882"), Decimal::parse("0.8630454203734741")};
  scene.escape_radius = 4;
  constexpr Size picture{121, 11};
  EXPECT_EQ(counts(scene, picture).at(picture.index(60, 5)), 14);
}

TEST_P(Hybrids, ThatAmountToTheQuadraticGiveItsPicture) {
  const EngineOptions doubles{.precision =
                                  Precision::f64};  // the two round differently, which floats would show
  for (const Scene& scene : {scene_at("0", "1", "1e8", 100), scene_at("0", "1", "1e400", 2000)})
    EXPECT_EQ(counts(with_formula("(-x,-y)^2", scene), {48, 27}, doubles), counts(scene, {48, 27}, doubles));
}

TEST_P(Hybrids, SkipMostStepsAtDepth) {
  const Scene scene = with_formula("(-x,-y)^2;mandelbrot;mandelbrot", scene_at("0", "1", "1e1000", 4000));
  EXPECT_LT(20 * mean_work(scene, {}), mean_work(scene, {.shortcuts = {.skipping = false}}));
}

// At i, pixels spread by 1.25 bits a step, so the 29 bits that doubles add take over 20 steps.
TEST_P(Hybrids, StopSkippingSoonerInDoubles) {
  const Scene scene = with_formula("(-x,-y)^2", scene_at("0", "1", "1e300", 4000));
  EXPECT_GT(mean_work(scene, {.precision = Precision::f64}),
            mean_work(scene, {.precision = Precision::f32}) + 10);
}

TEST_P(Hybrids, SettleOnALimitInChaos) {
  for (const std::int64_t limit : {100, 100'000}) {
    Scene scene = with_formula("burning-ship", scene_at("-1", "-0.4", "10", limit));
    scene.automatic_iterations = true;
    EXPECT_THAT(renderer->prepare(scene, {48, 27}).scene.iterations,
                testing::AllOf(testing::Ge(1000), testing::Le(30'000)))
        << limit;
  }
}

TEST_P(Hybrids, SeeTheInsideEarly) {
  for (const char* zoom : {"100", "1e10", "1e30", "1e400"}) {
    const Scene scene = with_formula("burning-ship;celtic^3", scene_at("-0.1", "0.1", zoom, 1'000'000'000));
    EXPECT_LT(mean_work(scene, {}), 20'000) << zoom;
    EXPECT_THAT(counts(scene, {8, 8}), testing::Each(-1)) << zoom;
  }
}

TEST(HybridReference, ComesBackFromTheCache) {
  const ScratchFolder folder;
  const ReferenceSources sources{.cache = OrbitCache({folder.path(), 1 << 30}), .worth_keeping = {}};
  const auto reference_for = [&](const char* formula) {
    return build_reference(
        reference_request(with_formula(formula, scene_at("0", "1", "1e100", 1000)), {64, 36}, {}), {},
        sources);
  };
  const Reference built = reference_for("(-x,-y)^2;mandelbrot");
  const Reference kept = reference_for("(-x,-y)^2;mandelbrot");
  EXPECT_EQ(kept.origin, Reference::Origin::cache);
  EXPECT_GT(kept.steps(), 400);
  EXPECT_EQ(kept.steps(), built.steps());
  EXPECT_EQ(kept.bytes(), built.bytes());
  EXPECT_EQ(reference_for("mandelbrot;(-x,-y)^2").origin, Reference::Origin::cpu);
}

TEST(ExactCount, FollowsAnOrbitThatFallsOntoZeroPastTheRangeOfMpfr) {
  const Fractal fractal{Point{{}, Decimal::parse("1")}, parse_formula("(|x|,y)^3(-|x|,-|y|)")};
  EXPECT_EQ(exact_count(fractal, {Decimal::parse("-0.05"), Decimal::parse("0.036")}, 200, 256, 1600), -1);
}

/// Only a card uses these, so here they are held against the general arithmetic.
template <class Known>
void expect_same_bits(const char* formula) {
  std::mt19937 random(1);
  const auto some = [&] {
    const auto part = [&] { return static_cast<float>(random() % 20001) / 7000 - 1.4F; };
    return Complex<float>{part(), part()};
  };
  const StepCode code = code_of(parse_formula(formula).step(0));
  for (int i = 0; i < 200; ++i) {
    const HybridOrbit<Tracking::derivative, float> start{{{some(), some()}}, some()};
    const Complex<float> reference = some(), power = some(), c = some();
    const Matrix<float> c_slope{some(), some()};
    const auto stepped = [&](auto arithmetic) {
      auto orbit = start;
      arithmetic.step(code, orbit, c, c_slope);
      arithmetic.perturbed_step(code, orbit, reference, reference + orbit.z, i % 4 == 0 ? 0.0F : 1.0F, power,
                                c, c_slope);
      arithmetic.step_beside_folds(code, orbit, reference, {1, -1}, c, c_slope);
      return std::array{orbit.z, orbit.jacobian.x, orbit.jacobian.y};
    };
    ASSERT_TRUE(stepped(Known{}) == stepped(FoldedPower<>{})) << formula;
  }
}

TEST(FoldedPower, GivesTheSameBitsWhateverIsKnownOfTheStep) {
  expect_same_bits<FoldedPower<2, KnownFolds::before>>("(|x|,-|y|)^2");
  expect_same_bits<FoldedPower<2, KnownFolds::bars>>("burning-ship");
  expect_same_bits<FoldedPower<3, KnownFolds::before>>("(-x,|y|)^3");
  expect_same_bits<FoldedPower<2>>("(|x|,y)^2(|x|,-|y|)");
}

}  // namespace
}  // namespace mandelscope
