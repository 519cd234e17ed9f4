#include <gmock/gmock.h>

#include "render/device/cpu/instruction_sets.hpp"
// After the choice of sets.
#include <hwy/targets.h>

#include "render/engine/core/sample_field.hpp"
#include "render/formula/formula_text.hpp"
#include "tests/hunter/big_point.hpp"
#include "tests/hunter/trial.hpp"
#include "tests/render/engine/on_each_backend.hpp"

// What must hold for any formula, tried at the hunter's places.
namespace mandelscope {
namespace {

constexpr Size small{19, 11};
constexpr Channels all_numbers{.counts = true, .planes = {.fraction = true, .distance = true}};

Trial small_trial(std::uint64_t seed) {
  Trial trial = hard_trial(seed, Formulas::hybrids);
  trial.size = small;
  trial.scene.iterations = std::min<std::int64_t>(trial.scene.iterations, 2000);
  return trial;
}

Tile drawn(Backend& backend, const Trial& trial, Channels channels) {
  StillRenderer renderer(backend);
  return renderer.render(renderer.prepare(trial.scene, small, trial.options),
                         {0, 0, small.width, small.height}, channels);
}

void expect_same_as_scalar_loop(Backend& backend, Trial trial) {
  if (trial.options.precision == Precision::automatic && !backend.info().fast_doubles)
    trial.options.precision = Precision::f32;  // so that the CPU chooses alike
  const Channels channels = trial.distances ? all_numbers : Channels{.counts = true};
  const Tile expected = drawn(*make_cpu_backend({.threads = 1, .simd = false}), trial, channels);
  const Tile tile = drawn(backend, trial, channels);
  EXPECT_EQ(tile.counts, expected.counts);
  if (backend.info().is_gpu) return;  // its logarithms round otherwise
  EXPECT_TRUE(tile.planes.fraction == expected.planes.fraction &&
              tile.planes.distance == expected.planes.distance);
}

struct Escape {
  std::int64_t count = 0;
  double log_size = 0;  ///< ln|z| there.
};

/// Written out plainly, with no code of the engine. It stops at `steps`, or else on leaving the radius.
Escape followed(const Scene& scene, const Point& point, int bits, std::optional<std::int64_t> steps = {}) {
  const auto fold = [](const Fold& how, BigPoint z) {
    if (how.abs_x) z.re = abs(z.re);
    if (how.abs_y) z.im = abs(z.im);
    if (how.negate_x) z.re = -z.re;
    if (how.negate_y) z.im = -z.im;
    return z;
  };
  const OrbitOrigin origin = scene.fractal.origin_at(point);
  const BigPoint c(origin.c, bits);
  BigPoint z(origin.start, bits);
  std::int64_t count = 0;
  for (; count < steps.value_or(scene.iterations); ++count) {
    if (z.log2_abs() > (steps ? 2000 : std::log2(escape_radius_of(scene)))) break;
    const FormulaStep& step = scene.fractal.formula.step(count);
    const BigPoint base = fold(step.before, z);
    z = base;
    for (int i = 1; i < step.power; ++i) z = z * base;
    z = fold(step.after, z) + c;
  }
  return {count, z.log2_abs() * std::numbers::ln2};
}

class AnyFormula : public OnEachBackend {};
MANDELSCOPE_ON_EACH_BACKEND(AnyFormula);

TEST_P(AnyFormula, EqualsTheScalarLoopWhateverTheLaunch) {
  const std::array launches{Launch{}, Launch{{7, 5}, 3, 8, 32}, Launch{{1, 1}, 64, 32, 100}};
  for (std::uint64_t seed = 0; seed < 66; ++seed) {
    SCOPED_TRACE(seed);
    Trial trial = small_trial(seed);
    trial.options.launches.fill(launches.at(seed % launches.size()));
    expect_same_as_scalar_loop(*backend, trial);
  }
}

TEST(AnyFormulaOnVectors, EqualsTheScalarLoopInEveryInstructionSet) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (std::uint64_t seed = 100; seed < 133; ++seed) {
      SCOPED_TRACE(cpu_device().instruction_set + ", seed " + std::to_string(seed));
      expect_same_as_scalar_loop(*make_cpu_backend({.threads = 1}), small_trial(seed));
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_P(AnyFormula, GoesOnFromALowerLimitAsIfItHadNeverStopped) {
  int continued = 0;
  for (std::uint64_t seed = 200; seed < 244; ++seed) {
    const Trial trial = small_trial(seed);
    const Still still = renderer->prepare(trial.scene, small, trial.options);
    const RenderPlan plan{still.scene, small, still.options, still.number_type,
                          make_resident(*backend, still.reference, still.number_type, nullptr)};
    SampleField field(*backend);
    const auto samples_after = [&](std::initializer_list<std::int64_t> limits) {
      field.reset(small, {.fraction = true}, plan.scene.iterations, Parking::on);
      for (const std::int64_t limit : limits) {
        RenderPlan so_far = plan;
        so_far.scene.iterations = std::clamp<std::int64_t>(limit, 1, plan.scene.iterations);
        field.follow(so_far);
        field.complete();
      }
      return field.gather(field.whole().rect, 1);
    };
    const std::vector<BriefSample> at_once = samples_after({plan.scene.iterations});
    // Just short of a count, pixels are parked in the very run in which they escape.
    const std::int64_t count = at_once.front().count;
    const std::vector<BriefSample> by_stages =
        samples_after({count / 2, std::max(count - 1, count / 2), plan.scene.iterations});
    for (std::size_t i = 0; i < at_once.size(); ++i) {
      ASSERT_EQ(std::max<std::int64_t>(by_stages[i].count, -1), std::max<std::int64_t>(at_once[i].count, -1))
          << seed;
      ASSERT_EQ(by_stages[i].fraction, at_once[i].fraction) << seed;
    }
    continued += count > 2 ? 1 : 0;
  }
  EXPECT_GT(continued, 20);
}

// The distance is ln|w| over the slope of ln|w|, and points up that slope.
TEST_P(AnyFormula, DistancesAndFractionsAgreeWithFiniteDifferences) {
  constexpr double nudge = 0x1p-20;  // pixels
  std::map<NumberType, int> compared;
  for (std::uint64_t seed = 300; seed < 465; ++seed) {
    Trial trial = small_trial(seed);
    trial.scene.view.stretch = std::clamp(trial.scene.view.stretch, 1e-3, 1e3);
    const Scene& scene = trial.scene;
    const Still still = renderer->prepare(scene, small, trial.options);
    const Tile tile = renderer->render(still, {0, 0, small.width, small.height}, all_numbers);
    const int bits = 160 + static_cast<int>(std::max(log2_zoom(scene.view), 0.0)) *
                               (scene.fractal.is_julia() ? scene.fractal.formula.highest_power() : 1);
    for (const auto& [x, y] : {std::pair{2, 1}, std::pair{16, 8}}) {
      const std::int64_t count = tile.counts[small.index(x, y)];
      const Complex<double> distance = complex_cast<double>(tile.planes.distance[small.index(x, y)]);
      if (count < 1 || norm(distance) < 0.25 || norm(distance) > 1e6) continue;
      const auto at = [&, x = x, y = y](double right, double up) {
        return point_at(scene.view, small, {x + 0.5 + right, y + 0.5 - up});
      };
      const Escape centre = followed(scene, at(0, 0), bits);
      if (centre.count != count) continue;  // the hunter judges counts
      const auto slope = [&](double right, double up) {
        return (followed(scene, at(right, up), bits, count).log_size -
                followed(scene, at(-right, -up), bits, count).log_size) /
               (2 * nudge);
      };
      const Complex<double> gradient{slope(nudge, 0), slope(0, nudge)};
      const Complex<double> expected = gradient * (centre.log_size / norm(gradient));
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", " << text_of(scene.fractal.formula));
      EXPECT_LT(std::sqrt(norm(distance + expected * -1.0) / norm(expected)), 0.01);
      const double fraction = 1 - std::log(centre.log_size / std::log(escape_radius_of(scene))) /
                                      std::log(scene.fractal.formula.step(count - 1).power);
      EXPECT_NEAR(tile.planes.fraction[small.index(x, y)], std::clamp(fraction, 0.0, 1.0), 0.01);
      ++compared[still.number_type];
    }
  }
  for (const NumberType type : number_types) EXPECT_GT(compared[type], 8) << name_of(type);
}

}  // namespace
}  // namespace mandelscope
