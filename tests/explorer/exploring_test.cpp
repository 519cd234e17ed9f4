#include <algorithm>
#include <complex>

#include "app/explorer/read_out.hpp"
#include "app/explorer/searching.hpp"
#include "render/io/text.hpp"
#include "tests/explorer/rig.hpp"
#include "tests/jobs/faulty_backend.hpp"

namespace mandelscope {
namespace {

using testing::HasSubstr;
using Exploring = ExplorerTest;

constexpr Rgba8 black{0, 0, 0, 255};

TEST_F(Exploring, AboveTheSetItsBodyLiesBelowAndTheReadOutAgrees) {
  Explorer& app = start(scene_at("0", "1", "8"));
  app.cursor = {19.5, 47.5};
  settle();
  const auto half = screen.pixels.begin() + 64 * 24;
  EXPECT_GT(std::count(half, screen.pixels.end(), black),
            10 + 10 * std::count(screen.pixels.begin(), half, black));
  EXPECT_EQ(read_out(app.scene().view, {64, 48}, *app.cursor).im, "0.755");
  EXPECT_EQ(app.canvas.count_at_cursor(), -1) << "−0.13 + 0.755i is in the bulb of period 3";

  app.cursor = {60.5, 2.5};
  frame();
  const std::complex<double> c(28.5 / 96, 1 + 21.5 / 96);
  std::int64_t count = 0;
  for (std::complex<double> z; std::abs(z) <= 256; ++count) z = z * z + c;
  EXPECT_EQ(app.canvas.count_at_cursor(), count);
}

TEST_F(Exploring, IdleCostsNothing) {
  Explorer& app = start(opening_scene());
  EXPECT_EQ(app.patience(), Seconds(0));
  settle();
  EXPECT_EQ(app.canvas.status().samples, 16);
  EXPECT_EQ(app.patience(), std::nullopt);
  const std::int64_t launches = app.canvas.status().launches;
  EXPECT_FALSE(app.frame(frame_time, Milliseconds(10), screen));
  EXPECT_EQ(app.canvas.status().launches, launches);
}

TEST_F(Exploring, LimitsAreHonouredOrRefusedAndNeverWrapped) {
  Explorer& app = start();
  for (const std::int64_t limit : {(1LL << 31) - 1, 1LL << 31, (1LL << 32) + 5}) {
    app.edit([&](Scene& scene) { scene = {.iterations = limit, .automatic_iterations = false}; });
    for (int i = 0; i < 3; ++i) {
      frame();  // returns, though the whole set at this limit would take hours
      EXPECT_THAT(app.canvas.status().progress, testing::AllOf(testing::Ge(0), testing::Le(1)));
    }
    EXPECT_EQ(app.canvas.status().iterations, limit);
  }
  const Scene before = app.scene();
  app.edit([](Scene& scene) { scene.iterations = 0; });
  app.edit([](Scene& scene) { scene.iterations = -1; });
  app.edit([](Scene& scene) { scene.view.zoom = {}; });
  EXPECT_EQ(app.scene(), before);
  EXPECT_THAT(said(), testing::AllOf(HasSubstr("iterations is 0"), HasSubstr("iterations is -1"),
                                     HasSubstr("zoom is 0")));
}

TEST_F(Exploring, ACentreOf60000DigitsSurvivesItsFieldAndOtherEdits) {
  std::string digits = "-0.";
  while (digits.size() < 60003) digits += "7436438871";
  Explorer& app = start(scene_at(digits, "0.1", "100"));
  app.edit([&](Scene& scene) { scene.view.centre.re = Decimal::parse(scene.view.centre.re.text()); });
  app.edit([](Scene& scene) { scene.view.rotation = 30; });
  app.navigator.zoom(1, app.navigator.middle());
  settle();
  EXPECT_EQ(app.scene().view.centre.re.text(), digits);
}

TEST_F(Exploring, AnySizeAtAnyMomentGivesThePictureOfThatSize) {
  Explorer& app = start(Scene{.iterations = 200, .automatic_iterations = false});
  for (const Size size : {Size{1, 1}, Size{0, 0}, Size{900, 700}, Size{463, 257}}) {
    app.navigator.resize(size);
    app.frame(frame_time, Milliseconds(0.1), screen);
  }
  settle();
  ASSERT_EQ(screen.pixels.size(), 463 * 257);
  const double pixel = 4 / (1.4 * 257);
  const double area = pixel * pixel * static_cast<double>(std::ranges::count(screen.pixels, black));
  EXPECT_NEAR(area, 1.53, 0.03) << "the set's area, a little high at this limit";
}

TEST_F(Exploring, AnOrbitShowsItsProgressAndCanBeCancelled) {
  Scene scene = scene_at("-0.1", "0.1", "1e5000");
  scene.view.centre = {Decimal::parse("0.25"), Decimal::parse("1e-4990")};
  scene.iterations = 100'000'000;
  scene.automatic_iterations = false;
  Explorer& app = start(scene);
  frame();
  ASSERT_TRUE(app.canvas.status().orbit_progress);
  app.canvas.cancel();
  settle();
  EXPECT_FALSE(app.canvas.status().orbit_progress);
  app.navigator.jump_to({});
  settle();
  EXPECT_TRUE(app.canvas.status().whole);
}

TEST_F(Exploring, TheInsetShowsTheJuliaSetUnderTheCursor) {
  Explorer& app = start(scene_at("0", "0", "1"));
  app.settings.julia_inset = true;
  app.inset_size = {64, 64};
  app.cursor = app.navigator.middle();
  settle();
  const std::vector<std::uint8_t>& bytes = app.canvas.inset()->rgb8;
  int inside = 0;
  for (std::size_t i = 0; i < bytes.size(); i += 3)
    inside += bytes[i] + bytes[i + 1] + bytes[i + 2] == 0 ? 1 : 0;
  EXPECT_NEAR(inside, 3.14 * 20 * 20, 80) << "the Julia set of 0 is the unit disc";
}

TEST_F(Exploring, FindMinibrotFliesAllOrPartOfTheWay) {
  for (const double share : {1.0, 0.5}) {
    Explorer& app = start(scene_at("-1.75", "0.002", "4"));
    app.minibrot_share = share;
    fly_to_minibrot(app, app.navigator.middle());
    settle();
    EXPECT_THAT(said(), HasSubstr("period 3"));
    EXPECT_NEAR(app.scene().view.centre.re.to_double(), -1.754877666246693, 1e-9);
    EXPECT_NEAR(log2_zoom(app.scene().view), std::lerp(2, std::log2(52.5), share), 0.1);
  }
}

TEST_F(Exploring, VerifyReportsAndGoesOverTo64Bits) {
  Explorer& app = start(scene_at("0", "1", "1e30"));
  settle();
  start_verifying(app);
  settle();
  EXPECT_THAT(said(), HasSubstr("The picture is right"));
  EXPECT_EQ(app.laboratory.options().precision, Precision::automatic);

  act_on_verdict(app, {.agreed = 9, .wrong = {{1, 1, 50, 60}}}, NumberType::perturbation_f32);
  settle();
  EXPECT_THAT(said(), HasSubstr("gone over to 64"));
  EXPECT_EQ(app.canvas.status().number_type, NumberType::perturbation_f64);
}

TEST_F(Exploring, EveryPlaceOfTheGalleryHasAThumbnailAndTheyGoDeep) {
  const std::vector<Place> gallery = load_gallery();
  ASSERT_GE(gallery.size(), 12);
  for (const Place& place : gallery) EXPECT_EQ(place.thumbnail->size, thumbnail_size) << place.name;
  EXPECT_TRUE(std::ranges::is_sorted(gallery, {}, [](const Place& place) { return place.scene.view.zoom; }));
  EXPECT_GT(gallery.back().scene.view.zoom, Decimal::parse("1e1000"));
}

TEST_F(Exploring, WhenTheCardFailsInMidFrameTheCpuGoesOn) {
  Scene scene = scene_at("-0.7453", "0.1127", "300");
  scene.automatic_iterations = false;
  start(scene);
  settle();
  const std::vector<Rgba8> expected = screen.pixels;

  for (const int fatal_call : {1, 4, 8}) {
    Faults faults;
    ExplorerSetup faulty = setup(scene);
    faulty.devices = faulty_gpu(faults);
    faults.fatal_call = fatal_call;
    screen.times_let_go = 0;
    Explorer& app = start(faulty);
    settle();
    EXPECT_THAT(said(), HasSubstr("The GPU failed (the launch timed out)"));
    EXPECT_EQ(app.canvas.info().backend, "cpu");
    EXPECT_EQ(screen.times_let_go, 1);
    EXPECT_EQ(app.scene(), scene);
    EXPECT_TRUE(screen.pixels == expected);
    explorer.reset();
  }
}

TEST_F(Exploring, ACardThatCannotBeOpenedLeavesTheWorkToTheCpu) {
  ExplorerSetup full = setup();
  full.devices.chosen = {[]() -> std::unique_ptr<Backend> { throw OutOfMemory("the card is full"); }};
  Explorer& app = start(full);
  settle();
  EXPECT_THAT(said(), HasSubstr("the card is full"));
  EXPECT_TRUE(app.canvas.status().whole);
}

TEST_F(Exploring, APictureThatNoMemoryHoldsIsExplainedAndLeavesAWayOut) {
  Faults faults{.largest_allocation = std::size_t{1} << 30};
  ExplorerSetup small = setup();
  small.devices = {.chosen = {open_faulty(faults)}, .cpu = open_faulty(faults)};
  Explorer& app = start(small);
  app.navigator.resize({50000, 50000});
  settle();
  EXPECT_THAT(said(), testing::EndsWith("\nno room on the card\n"));
  EXPECT_FALSE(app.canvas.status().whole);
  app.navigator.resize({64, 48});
  settle();
  EXPECT_TRUE(app.canvas.status().whole);
  explorer.reset();
}

TEST_F(Exploring, EachChangeOfLaunchIsTimedAgainstTheOneBefore) {
  Explorer& app = start();
  settle();
  for (const Size block : {Size{32, 2}, Size{7, 3}}) {
    EXPECT_EQ(app.laboratory.try_launch({.block = block}, "Block"), "");
    settle();
  }
  const std::vector<Trial>& trials = app.laboratory.trials();
  ASSERT_EQ(trials.size(), 3);
  EXPECT_EQ(trials[0].change, "Before");
  EXPECT_EQ(trials[1].time_before, trials[0].time);
  EXPECT_EQ(trials[2].time_before, trials[1].time);
  EXPECT_EQ(trials[2].launch.block, (Size{7, 3}));
  EXPECT_GT(trials[2].time.count(), 0);

  start_sweep(app);
  settle();
  const std::string csv = app.laboratory.csv();
  const std::vector<Line> rows = lines_of(csv);
  EXPECT_EQ(rows.size(), 1 + 3 + 60) << "60 of the 81 shapes have 1024 threads at most";
  for (const Line& row : rows) EXPECT_EQ(split(row.text, ',').size(), split(rows[0].text, ',').size());
}

TEST_F(Exploring, AutoTuneCoversEveryKernelAndIsRemembered) {
  Explorer& app = start();
  app.navigator.resize({4, 3});
  start_tuning(app);
  settle();
  for (const NumberType type : number_types) EXPECT_THAT(said(), HasSubstr(std::string(name_of(type))));
  const EngineOptions tuned = app.laboratory.options();
  EXPECT_EQ(start().laboratory.options(), tuned);
}

}  // namespace
}  // namespace mandelscope
