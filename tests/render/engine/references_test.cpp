#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include <utility>
#include "render/engine/core/number_choice.hpp"
#include "render/engine/live/live_planner.hpp"
#include "render/scene/limits.hpp"
#include "tests/render/engine/on_each_backend.hpp"

namespace mandelscope {
namespace {

constexpr Milliseconds ample{60'000};

ReferenceRequest request_at(const char* re, const char* im, const char* zoom, std::int64_t limit = 1000) {
  return reference_request(scene_at(re, im, zoom, limit), {64, 36}, {});
}

/// Hours of work.
ReferenceRequest endless_request() { return request_at("0", "1", "1e300000", max_iterations); }

TEST(ReferenceCache, KeepsWhatServesAndBuildsWhatDoesNot) {
  ReferenceCache cache({});
  const auto obtain = [&](const ReferenceRequest& request) { return cache.obtain(request, request, ample); };
  const auto first = obtain(request_at("0", "1", "1e30"));
  ASSERT_NE(first, nullptr);
  EXPECT_EQ(obtain(request_at("0", "1", "1e20")), first);
  EXPECT_EQ(obtain(request_at("1e-31", "1", "1e30", 500)), first);
  for (const ReferenceRequest& other : {request_at("0", "1", "1e40"), request_at("1e-25", "1", "1e30")}) {
    const auto reference = obtain(other);
    EXPECT_NE(reference, first);
    EXPECT_EQ(reference->request.point, other.point);
  }
}

TEST(ReferenceCache, ForgetsTheLeastRecentlyUsed) {
  ReferenceCache cache({});
  const auto obtain = [&](const char* re) {
    const ReferenceRequest request = request_at(re, "1", "1e30");
    return std::weak_ptr(cache.obtain(request, request, ample));
  };
  const auto oldest = obtain("0.1");
  const auto second = obtain("0.2");
  obtain("0.3");
  obtain("0.4");
  obtain("0.1");
  obtain("0.5");
  EXPECT_FALSE(oldest.expired());
  EXPECT_TRUE(second.expired());
}

TEST(ReferenceCache, BuildsAheadAndWakesItsOwner) {
  std::atomic<bool> woken = false;
  ReferenceCache cache([&] { woken = true; });
  const ReferenceRequest deep = request_at("0", "1", "1e200");
  cache.anticipate(deep, deep);
  while (!woken) std::this_thread::yield();
  // What it would have to build otherwise could not be there at once.
  EXPECT_NE(cache.obtain(deep, endless_request(), {}), nullptr);
}

TEST(ReferenceCache, GivesUpWorkThatIsReplacedOrCancelled) {
  ReferenceCache cache({});
  EXPECT_EQ(cache.obtain(endless_request(), endless_request(), {}), nullptr);
  EXPECT_TRUE(cache.progress().has_value());
  const ReferenceRequest quick = request_at("-2", "0", "1e30");
  EXPECT_NE(cache.obtain(quick, quick, ample), nullptr);
  EXPECT_FALSE(cache.progress().has_value());

  EXPECT_EQ(cache.obtain(endless_request(), endless_request(), {}), nullptr);
  cache.cancel();
  EXPECT_FALSE(cache.progress().has_value());
}

TEST(ReferenceCache, GoesOnWithALongOrbitWhileTheViewMovesIn) {
  ReferenceCache cache({});
  ReferenceRequest wanted = endless_request();
  cache.obtain(wanted, wanted, Milliseconds(300));
  // If the orbit gave way, this would take its place, and be over at once.
  const ReferenceRequest quick = request_at("-2", "0", "1e30");
  const auto goes_on_after = [&](double doublings) {
    wanted.log2_pixel -= doublings;
    wanted.log2_radius -= doublings;
    cache.obtain(wanted, quick, ample);
    return cache.progress().has_value();
  };
  EXPECT_TRUE(goes_on_after(ReferenceRequest::spare_depth - 1));
  EXPECT_FALSE(goes_on_after(2)) << "it has too few digits now";
}

TEST(ReferenceOrbit, IsNoLongerThanTheLimitNeeds) {
  EXPECT_EQ(build_reference(request_at("0", "1", "1e100000", 1)).store.values.size(), 3U);
}

TEST(LivePlanner, EndsTheOrbitAtThePeriodOfAMinibrotThatLiesOffCentre) {
  const Size size{64, 36};
  Scene scene = minibrot_near_i(100, 1);
  const std::int64_t period = std::exchange(scene.iterations, 1'000'000'000);
  scene.view = dragged(scene.view, size, 3, 1);
  const auto cpu = make_cpu_backend();
  const auto plan = LivePlanner(*cpu, {}).plan(scene, size, {}, std::nullopt, ample);
  EXPECT_EQ(plan.value().reference->source->steps(), period);
}

class Uploads : public OnEachBackend {};
MANDELSCOPE_ON_EACH_BACKEND(Uploads);

TEST_P(Uploads, OfALongOrbitAreSpreadOverFrames) {
  std::atomic<int> wakes = 0;
  LivePlanner planner(*backend, [&] { ++wakes; });
  const auto reference =
      std::make_shared<const Reference>(build_reference(request_at("0.25", "0", "1e30", 150'000)));
  std::shared_ptr<const ResidentReference> resident;
  int frames = 0;
  for (; !resident; ++frames) resident = planner.upload(reference, NumberType::perturbation_f32, {});
  EXPECT_GT(frames, 3);
  EXPECT_EQ(wakes, frames - 1);
  EXPECT_EQ(planner.upload(reference, NumberType::perturbation_f32, {}), resident);

  const auto values = downloaded(*backend, reinterpret_cast<const Complex<float>*>(resident->values.data()),
                                 std::ssize(reference->store.values));
  EXPECT_TRUE(std::ranges::equal(values, reference->store.values, {}, {}, complex_cast<float, double>));
}

}  // namespace
}  // namespace mandelscope
