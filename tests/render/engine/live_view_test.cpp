#include "render/engine/live/live_view.hpp"

#include <algorithm>

#include "render/engine/core/sample_field.hpp"
#include "render/reference/orbit/exact_count.hpp"
#include "tests/render/engine/on_each_backend.hpp"
#include "tests/support/forwarding_backend.hpp"

namespace mandelscope {
namespace {

constexpr Size live_size{61, 43};

class Live : public OnEachBackend {
 protected:
  static std::vector<Rgba8> painted(LiveView& live) {
    std::vector<Rgba8> pixels(live_size.area());
    live.read(pixels);
    return pixels;
  }

  static LiveStatus settle(LiveView& live, const Scene& scene, const EngineOptions& options = {}) {
    live.show(scene, live_size, options);
    while (!live.status().settled) {
      if (live.advance(Milliseconds(5))) painted(live);
    }
    return live.status();
  }

  /// By MPFR, on every 37th pixel. A few of those may be too sensitive for any arithmetic to match.
  static void expect_exact(LiveView& live, const Scene& scene) {
    int differing = 0;
    for (int i = 0; i < live_size.area(); i += 37) {
      const int x = i % live_size.width;
      const int y = i / live_size.width;
      const Point c = point_at(scene.view, live_size, {x + 0.5, y + 0.5});
      const int bits = 128 + static_cast<int>(log2_zoom(scene.view));
      if (live.count_at(x, y) != exact_count({}, c, scene.iterations, scene.escape_radius, bits)) ++differing;
    }
    EXPECT_LE(differing, 1) << scene.view.zoom.text();
  }
};
MANDELSCOPE_ON_EACH_BACKEND(Live);

TEST_P(Live, SettlesOnTheStillsPixels) {
  Scene scene = seahorses("50", 1000);
  scene.automatic_iterations = true;
  scene.samples = 3;
  LiveView live(*backend);
  const LiveStatus status = settle(live, scene);
  EXPECT_EQ(status.samples, 3);
  EXPECT_EQ(status.iterations, renderer->prepare(scene, live_size).scene.iterations);

  const auto expected = render(scene, live_size, {.rgb8 = true}).rgb8;
  const auto pixels = painted(live);
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    ASSERT_EQ(pixels[i], (Rgba8{expected[3 * i], expected[3 * i + 1], expected[3 * i + 2], 255})) << i;
  }
}

TEST_P(Live, APictureReachedByPanningZoomingAndRaisingTheLimitIsExact) {
  for (const Precision precision : {Precision::f32, Precision::f64}) {
    for (Scene scene :
         {scene_at("0", "1", "20", 12), scene_at("0", "1", "1e11", 36), minibrot_near_i(70, 4)}) {
      LiveView live(*backend);
      for (int move = 0; move < 9; ++move) {
        if (move % 3 == 0) scene.view = zoomed(scene.view, live_size, {20, 30}, 0.4);
        if (move % 3 == 1) scene.view = dragged(scene.view, live_size, 7 - 2 * move, 3);
        if (move % 3 == 2) scene.iterations *= 2;
        live.show(scene, live_size, {.precision = precision});
        live.advance(Milliseconds(move % 2 == 0 ? 0 : 50));  // every other view is left unfinished
        painted(live);
      }
      settle(live, scene, {.precision = precision});
      expect_exact(live, scene);
    }
  }
}

TEST_P(Live, RaisingTheLimitContinuesPixels) {
  // Pixels of the cardioid run to the limit when nothing shows them to be inside.
  const EngineOptions options{.shortcuts = {.cardioid = false, .cycles = false}};
  RenderPlan plan{scene_at("0", "0", "100", 1000), live_size, options};
  SampleField field(*backend);
  field.reset(live_size, {}, 1000, Parking::on);
  field.follow(plan);
  field.complete();

  plan.scene.iterations = 2000;
  field.follow(plan);
  const auto all_are = [&](int wanted) {
    return std::ranges::all_of(field.gather(field.whole().rect, 1),
                               [wanted](const BriefSample& s) { return s.count == wanted; });
  };
  EXPECT_TRUE(all_are(mark::queued));
  while (field.has_queued()) field.resume(Milliseconds(5), true);
  EXPECT_TRUE(all_are(mark::parked));
}

TEST_P(Live, ADragKeepsWhatStaysInView) {
  Scene scene = seahorses("1e4", 2000);
  LiveView live(*backend);
  settle(live, scene);
  const auto before = live.count_at(10, 10);
  scene.view = dragged(scene.view, live_size, 5, -3);
  live.show(scene, live_size);
  EXPECT_EQ(live.count_at(15, 7), before);
  EXPECT_EQ(live.count_at(4, 7), std::nullopt);
}

TEST_P(Live, ColoursNeedNoIterationAndRestNeedsNoLaunch) {
  Scene scene = scene_at("0", "1", "1e15", 3000);
  LiveView live(*backend);
  const std::int64_t launches = settle(live, scene).launches;
  const auto before = painted(live);
  scene.colouring.offset = 0.3;
  EXPECT_EQ(settle(live, scene).launches, launches);
  EXPECT_TRUE(live.advance(Milliseconds(5)));
  EXPECT_NE(painted(live), before);
  EXPECT_FALSE(live.advance(Milliseconds(5)));
  EXPECT_EQ(live.status().launches, launches);
}

TEST_P(Live, ATunedBlockThatIsTooLargeForAKernelGivesWayToTheDefault) {
  struct ShortOfRegisters : ForwardingBackend {
    using ForwardingBackend::ForwardingBackend;
    KernelAttributes kernel_attributes(KernelKind kind, const Launch& launch, Size /*size*/) const override {
      const bool fits = kind.tracking != Tracking::checkpoints || launch.block.area() <= 256;
      return {.refusal = fits ? "" : "too many threads"};
    }
    SliceReport iterate(const Slice& slice) override {
      block = slice.launch.block;
      return inner().iterate(slice);
    }
    Size block;
  } device(open_backend());
  EngineOptions options;
  options.launches.fill(Launch{.block = {16, 32}});
  Scene scene = scene_at("0", "1", "8", 500);
  LiveView live(device);
  settle(live, scene, options);
  EXPECT_EQ(device.block, (Size{16, 32}));
  scene.colouring.source = Source::stripes;
  settle(live, scene, options);
  EXPECT_EQ(device.block, (Size{8, 16}));
}

TEST_P(Live, TheLastPictureStandsInAtOnce) {
  Scene scene = scene_at("0", "1", "8", 500);
  scene.colouring.palette.stops = {{0, {255, 120, 120}}, {0.5, {120, 255, 120}}};
  scene.colouring.inside = {120, 120, 255};
  LiveView live(*backend);
  settle(live, scene);
  const auto before = painted(live);

  scene.view = zoomed(scene.view, live_size, {10.5, 30.5}, 1);
  live.show(scene, live_size);
  const auto after = painted(live);
  int from_moved = 0;
  int from_unmoved = 0;
  for (int y = 0; y < live_size.height; y += 2) {
    for (int x = 0; x < live_size.width; x += 2) {
      const int red = after[live_size.index(x, y)].r;
      from_moved += std::abs(red - before[live_size.index(5 + x / 2, 15 + y / 2)].r);
      from_unmoved += std::abs(red - before[live_size.index(x, y)].r);
    }
  }
  EXPECT_LT(5 * from_moved, from_unmoved);

  scene.view = zoomed(scene.view, live_size, {0, 0}, -3);
  live.show(scene, live_size);
  EXPECT_TRUE(
      std::ranges::all_of(painted(live), [](Rgba8 pixel) { return pixel.r >= 119 && pixel.a == 255; }));
}

TEST_P(Live, AnEndlessViewGivesControlBackAndCanBeCancelled) {
  const Scene scene = scene_at("0", "0", "100", std::int64_t{1} << 50);
  LiveView live(*backend);
  live.show(scene, live_size, {.shortcuts = {.cardioid = false, .cycles = false}});
  for (int frame = 0; frame < 3; ++frame) live.advance(Milliseconds(2));
  EXPECT_FALSE(live.status().whole);
  EXPECT_GT(live.status().launches, 0);
  live.cancel();
  EXPECT_TRUE(live.status().settled);
}

TEST_P(Live, OneOrbitServesAWholeDive) {
  Scene scene = minibrot_near_i(150, 40);
  const double depth = log2_zoom(scene.view);
  LiveView live(*backend);
  const std::int64_t orbit_length = settle(live, scene).orbit_length;
  for (const double share : {0.3, 0.6, 0.95}) {
    scene.view.zoom = zoom_from_log2(share * depth);
    EXPECT_EQ(settle(live, scene).orbit_length, orbit_length);
    expect_exact(live, scene);
  }
}

TEST_P(Live, OverlaysShowWork) {
  LiveView live(*backend);
  settle(live, scene_at("-0.75", "0.1", "10", 500));
  for (const Overlay overlay : {Overlay::work, Overlay::wasted_lanes}) {
    live.set_overlay(overlay);
    const auto [coolest, hottest] = std::ranges::minmax(painted(live), {}, &Rgba8::r);
    EXPECT_GT(hottest.r - coolest.r, 100);
  }
}

}  // namespace
}  // namespace mandelscope
