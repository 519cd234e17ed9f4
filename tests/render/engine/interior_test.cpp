#include <gmock/gmock.h>

#include "render/engine/core/sample_field.hpp"
#include "tests/render/engine/on_each_backend.hpp"

namespace mandelscope {
namespace {

class Probes : public OnEachBackend {
 protected:
  /// Each pixel's count or mark after `steps` steps of probing.
  std::vector<BriefSample> probed(const Scene& scene, Size size, EngineOptions options, int steps) {
    options.method = Method::perturbation;
    options.launches.fill(Launch{.repack_after = 32});
    const Still still = renderer->prepare(scene, size, options);
    SampleField field(*backend);
    field.reset(size, {}, scene.iterations);
    field.follow({scene, size, options, still.number_type,
                  make_resident(*backend, still.reference, still.number_type, nullptr)});
    EXPECT_FALSE(field.start(field.whole(), Seconds(10)));
    field.probe_queued(steps);
    return field.gather(field.whole().rect, 1);
  }
};
MANDELSCOPE_ON_EACH_BACKEND(Probes);

TEST_P(Probes, MostOfAMinibrotIsShownInsideWithinAFewPeriodsAndNothingElseIs) {
  const Size size{36, 24};
  // With no shortcut for the minibrot or for exact repeats, only the probe can mark a pixel.
  for (const bool skipping : {false, true}) {
    for (const double depth : {150, 1100}) {
      Scene scene = minibrot_near_i(depth, 1000);
      const auto expected = counts(scene, size);
      for (const Precision precision : {Precision::f32, Precision::f64}) {
        const auto samples =
            probed(scene, size, {.precision = precision, .shortcuts = {false, false, skipping, false}},
                   12 * static_cast<int>(depth));
        int shown = 0;
        for (std::size_t i = 0; i < samples.size(); ++i) {
          if (samples[i].count != mark::inside) continue;
          ++shown;
          EXPECT_EQ(expected[i], -1) << i;
        }
        EXPECT_GT(shown, std::ranges::count(expected, -1) * 3 / 4) << depth << ' ' << skipping;
      }
    }
  }
}

TEST_P(Probes, AnOrbitThatLingersAtACuspOrRootIsNotTakenForACycle) {
  for (const Scene& scene :
       {scene_at("0.25000001", "0", "1e13", 100'000), scene_at("-0.75", "0.0001", "1e10", 100'000),
        scene_at("-1.74999999", "0", "1e13", 100'000)}) {
    const Size size{8, 6};
    EXPECT_THAT(counts(scene, size), testing::Each(testing::Gt(5000)));
    for (const BriefSample& sample : probed(scene, size, {}, 100'000)) EXPECT_NE(sample.count, mark::inside);
  }
}

TEST_P(Probes, AJuliaPixelNeedsToBeInTheCyclesBasin) {
  Scene scene = scene_at("0", "0", "1.4", 2000);
  scene.fractal.julia = {Decimal::parse("-0.74"), Decimal::parse("0.05")};
  const Size size{60, 40};
  const auto expected = counts(scene, size);
  const auto samples = probed(scene, size, {.shortcuts = {.cycles = false}}, 2000);
  int shown = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    shown += samples[i].count == mark::inside ? 1 : 0;
    EXPECT_TRUE(samples[i].count != mark::inside || expected[i] == -1) << i;
  }
  EXPECT_GT(shown, 0);
}

}  // namespace

}  // namespace mandelscope
