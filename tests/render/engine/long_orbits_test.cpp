#include <gmock/gmock.h>

#include <numbers>

#include "render/engine/core/number_choice.hpp"
#include "render/reference/orbit/exact_count.hpp"
#include "render/scene/limits.hpp"
#include "tests/render/engine/on_each_backend.hpp"

namespace mandelscope {
namespace {

class LongOrbits : public OnEachBackend {};
MANDELSCOPE_ON_EACH_BACKEND(LongOrbits);

Scene julia_at_its_point(Scene scene) {
  scene.fractal.julia = scene.view.centre;
  return scene;
}

TEST_P(LongOrbits, GiveRightPicturesFromWaypoints) {
  const Size size{64, 36};
  for (const Scene& scene : {seahorses("1e20", 20'000), scene_at("0", "1", "1e400", 2000),
                             minibrot_near_i(100, 300), julia_at_its_point(seahorses("1e15", 20'000))}) {
    for (const Precision precision : {Precision::f32, Precision::f64}) {
      const Still still = renderer->prepare(scene, size, {.precision = precision, .force_waypoints = true});
      const OrbitStore& store = still.reference->store;
      EXPECT_LT(store.values.size(), 60U);
      EXPECT_GT(still.reference->steps(), 60);
      EXPECT_TRUE(verify(*renderer, still, 48).passed()) << scene.view.zoom.text();
    }
  }
}

TEST_P(LongOrbits, KeepDistancesThroughWaypoints) {
  const Scene scene = scene_at("0", "1", "1e100", 2000);
  const Channels channels{.planes = {.distance = true}};
  const auto expected = render(scene, {32, 18}, channels).planes.distance;
  const auto replayed = render(scene, {32, 18}, channels, {.force_waypoints = true}).planes.distance;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    EXPECT_LT(norm(replayed[i] + expected[i] * -1.0F), 1e-6F * norm(expected[i]) + 1e-9F) << i;
  }
}

TEST_P(LongOrbits, GiveRightPicturesFromEitherDevice) {
  for (const OrbitChoice orbit : {OrbitChoice::cpu, OrbitChoice::gpu}) {
    for (const Scene& scene : {seahorses("1e20", 20'000), scene_at("0", "1", "1e1000", 4000)}) {
      const Still still = renderer->prepare(scene, {64, 36}, {.orbit = orbit});
      EXPECT_EQ(still.reference->origin == Reference::Origin::gpu,
                orbit == OrbitChoice::gpu && GetParam() == "cuda");
      EXPECT_TRUE(verify(*renderer, still, 16).passed()) << scene.view.zoom.text();
    }
  }
}

/// The view of a whole minibrot, moved sideways by so many of its radii and then zoomed in.
Scene off_the_nucleus(Scene scene, double radii, double doublings) {
  scene.view = dragged(scene.view, {4, 4}, radii, 0);
  scene.view.zoom = zoom_from_log2(log2_zoom(scene.view) + doublings);
  return scene;
}

/// How many radii from the nucleus the minibrot ends.
double radii_to_the_rim(const Scene& whole) {
  double inside = 0;
  for (double step = 1; step > 0x1p-12; step /= 2) {
    const Point point = off_the_nucleus(whole, inside + step, 0).view.centre;
    if (exact_count({}, point, whole.iterations, whole.escape_radius, 400) < 0) inside += step;
  }
  return inside;
}

TEST_P(LongOrbits, GiveWayToOnePeriodOnTheRimOfAMinibrot) {
  const Scene whole = minibrot_near_i(100, 400);
  const Size size{64, 36};
  const Scene rim =
      off_the_nucleus(whole, radii_to_the_rim(whole) - 3 * 0x1p-8, 8);  // the edge shows in a corner
  EXPECT_GT(renderer->prepare(rim, size).reference->steps(), rim.iterations) << "it is cheap";

  const Still still = renderer->prepare(rim, size, {.precision = Precision::f32, .force_waypoints = true});
  EXPECT_LE(still.reference->steps(), rim.iterations / 8);
  EXPECT_TRUE(verify(*renderer, still, 256).passed());
  const Tile tile = renderer->render(still, {0, 0, size.width, size.height}, {.counts = true});
  EXPECT_THAT(tile.counts, testing::AllOf(testing::Contains(-1), testing::Contains(testing::Gt(0))));
}

TEST_P(LongOrbits, ThatGaveWayAreBuiltAgainForALimitThatHasFallen) {
  const Scene whole = minibrot_near_i(100, 400);
  Scene rim = off_the_nucleus(whole, radii_to_the_rim(whole) - 3 * 0x1p-8, 8);
  rim.iterations *= 1000;
  rim.automatic_iterations = true;
  const Size size{16, 9};
  const EngineOptions options{.force_waypoints = true};
  const Still still = renderer->prepare(rim, size, options);
  ASSERT_LT(still.scene.iterations, rim.iterations);
  EXPECT_EQ(still.reference->request, reference_request(still.scene, size, options))
      << "the saved scene would open with another orbit";
}

TEST(LongOrbit, EndsAtThePeriodOfAMinibrotWhoseNucleusIsOutOfSight) {
  constexpr std::int64_t periods = 100'000;
  const Scene whole = minibrot_near_i(5400, periods);
  const auto request_at = [&](double doublings) {
    return reference_request(off_the_nucleus(whole, 0.1, doublings), {64, 36}, {});
  };
  const Reference reference = build_reference(request_at(12));
  EXPECT_EQ(reference.steps(), whole.iterations / periods);
  EXPECT_TRUE(serves(reference, request_at(12)));
  EXPECT_FALSE(serves(reference, request_at(17))) << "its skips are not fine enough";
  const auto type_at = [&](double doublings) {
    return widened_for(reference, off_the_nucleus(whole, 0.1, doublings), {64, 36},
                       NumberType::perturbation_f32);
  };
  EXPECT_EQ(type_at(12), NumberType::perturbation_f64);
  EXPECT_EQ(type_at(0), NumberType::perturbation_f32) << "the nucleus is in sight";
}

TEST(LongOrbit, TakesMemoryOnlyForItsWaypoints) {
  // Beside the cusp the orbit creeps for π / √(4e-13) steps, and doubles can follow it.
  ReferenceRequest request =
      reference_request(scene_at("0.2500000000004", "0", "1e30", max_iterations), {64, 36}, {});
  request.rules.head_steps = 1000;
  request.rules.stage_entries = 100;
  const Reference reference = build_reference(request);
  EXPECT_NEAR(static_cast<double>(reference.steps()), std::numbers::pi / std::sqrt(4e-13), 20);
  EXPECT_LT(reference.bytes(), reference.steps() / 20);
  EXPECT_TRUE(serves(reference, request));
}

}  // namespace

}  // namespace mandelscope
