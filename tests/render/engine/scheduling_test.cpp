#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "render/engine/core/sample_field.hpp"
#include "tests/render/engine/on_each_backend.hpp"

namespace mandelscope {
namespace {

class Scheduling : public OnEachBackend {
 protected:
  static std::vector<std::int64_t> counts_in(SampleField& field) {
    std::vector<std::int64_t> counts;
    for (const BriefSample& sample : field.gather(field.whole().rect, 1))
      counts.push_back(sample.count < 0 && is_finished(sample.count) ? -1 : sample.count);
    return counts;
  }

  /// Finishes the field in launches that have no time at all. Returns how many of them started pixels.
  static int finish_late(SampleField& field, int most_launches) {
    int starts = 0;
    for (std::optional<Pass> rest = field.whole(); (rest || field.has_queued()) && most_launches-- > 0;) {
      if (rest && !field.is_crowded()) {
        rest = field.start(*rest, {});
        ++starts;
      } else {
        field.resume({}, false);
      }
    }
    return starts;
  }
};
MANDELSCOPE_ON_EACH_BACKEND(Scheduling);

TEST_P(Scheduling, LaunchesThatAreAlwaysLateStillFinishAPicture) {
  const Size size{120, 80};
  for (const Scene& scene : {scene_at("0", "1", "20", 90'000), scene_at("0", "1", "1e6", 90'000),
                             scene_at("0", "1", "1e30", 90'000)}) {
    const Still still = renderer->prepare(scene, size);
    SampleField field(*backend);
    field.reset(size, {}, scene.iterations);
    field.follow({scene,
                  size,
                  {},
                  still.number_type,
                  make_resident(*backend, still.reference, still.number_type, nullptr)});
    EXPECT_GT(finish_late(field, 20'000), 1);
    EXPECT_EQ(counts_in(field), counts(scene, size));
  }
}

TEST_P(Scheduling, ClassicLaunchesKeepTheDeadlineAndGiveOurCounts) {
  if (GetParam() != "cuda") GTEST_SKIP() << "only CUDA has classic launches";
  const Size size{1031, 577};
  const Scene scene = seahorses("5", 500);
  const std::vector<std::int64_t> expected = counts(scene, size);
  for (const auto classic : {ClassicLaunch::pixel_runs, ClassicLaunch::thread_per_block,
                             ClassicLaunch::rows_of_256, ClassicLaunch::rows_of_32}) {
    EXPECT_TRUE(counts(scene, size, {.classic = classic}) == expected);
    SampleField field(*backend);
    field.reset(size, {.work = true}, scene.iterations);
    field.follow({scene, size, {.classic = classic}});
    EXPECT_GT(finish_late(field, 20'000), 1);
    EXPECT_TRUE(counts_in(field) == expected);
    // Our own kernels would know this pixel to lie in the cardioid, and take no step.
    EXPECT_GE(field.gather({size.width - 1, size.height - 1, 1, 1}, 1).front().work, 500U);
  }
}

TEST_P(Scheduling, AFullRingLosesNoPixel) {
  const Size size{97, 61};
  RenderPlan plan{seahorses("30", 300), size};
  plan.options.launches.fill(Launch{.repack_after = 32});
  SampleField field(*backend, 4096);
  field.reset(size, {}, plan.scene.iterations, Parking::on);
  field.follow(plan);
  EXPECT_TRUE(field.start(field.whole(), Milliseconds(60'000)).has_value());
  EXPECT_TRUE(field.is_crowded());
  field.complete();
  EXPECT_EQ(counts_in(field), counts(plan.scene, size));

  // Only some of the pixels that ran out found room to park. The others start again.
  std::set<std::int64_t> marks;
  for (const BriefSample& sample : field.gather(field.whole().rect, 1)) marks.insert(sample.count);
  EXPECT_THAT(marks, testing::IsSupersetOf({mark::parked, mark::exhausted}));
  plan.scene.iterations = 1200;
  field.follow(plan);
  field.complete();
  EXPECT_EQ(counts_in(field), counts(plan.scene, size));
}

}  // namespace
}  // namespace mandelscope
