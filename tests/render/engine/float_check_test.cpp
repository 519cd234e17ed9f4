#include <gmock/gmock.h>

#include <set>

#include "render/engine/core/float_check.hpp"
#include "render/engine/live/live_view.hpp"
#include "render/engine/video/zoom_renderer.hpp"
#include "tests/render/engine/on_each_backend.hpp"
#include "tests/support/forwarding_backend.hpp"

namespace mandelscope {
namespace {

class Floats : public OnEachBackend {};
MANDELSCOPE_ON_EACH_BACKEND(Floats);

/// A back end that is told that its doubles are slow, as a GeForce's are.
class SlowDoubles final : public ForwardingBackend {
 public:
  using ForwardingBackend::ForwardingBackend;

  BackendInfo info() const override {
    BackendInfo told = ForwardingBackend::info();
    told.fast_doubles = false;
    return told;
  }
};

// An orbit that creeps past a cusp repeats the same rounding errors thousands of times. They
// displace a pixel by a share of its way from the centre, so the picture has to be wide.
Scene beside_a_cusp() { return scene_at("0.2500001", "0", "1e12", 12'000); }
constexpr Size wide_strip{4000, 1};

TEST_P(Floats, ThatDriftGiveWayToDoubles) {
  const EngineOptions floats{.precision = Precision::f32};
  EXPECT_EQ(renderer->prepare(seahorses("1e14", 4000), wide_strip, floats).number_type,
            NumberType::perturbation_f32);
  EXPECT_EQ(renderer->prepare(beside_a_cusp(), wide_strip, floats).number_type, NumberType::perturbation_f64);
}

TEST_P(Floats, ThatDriftGiveWayInTheWindowOnceItIsAtRest) {
  LiveView live(*backend);
  const auto types_for = [&](const Scene& scene) {
    std::set<NumberType> whole_in;
    live.show(scene, wide_strip, {.precision = Precision::f32});
    while (!live.status().settled) {
      live.advance(Milliseconds(5));
      if (live.status().whole) whole_in.insert(live.status().number_type);
    }
    return whole_in;
  };
  EXPECT_THAT(types_for(beside_a_cusp()),
              testing::AllOf(testing::SizeIs(2), testing::Contains(NumberType::perturbation_f32)));
  EXPECT_FALSE(is_f32(live.status().number_type));
  EXPECT_THAT(types_for(seahorses("1e14", 4000)), testing::ElementsAre(NumberType::perturbation_f32));
  EXPECT_THAT(types_for(seahorses("1e14", 2000)), testing::ElementsAre(NumberType::perturbation_f32))
      << "a lower limit";
}

TEST_P(Floats, AreChosenWhereDoublesAreSlowUnlessTheyFailAndSoInVideos) {
  renderer.reset();
  SlowDoubles slow(std::move(backend));
  StillRenderer stills(slow);
  EXPECT_EQ(stills.prepare(seahorses("1e14", 4000), wide_strip).number_type, NumberType::perturbation_f32);
  const Scene failing = beside_a_cusp();
  EXPECT_EQ(stills.prepare(failing, wide_strip).number_type, NumberType::perturbation_f64);

  const Still dive = prepare_dive(slow, failing, wide_strip, {}, schedule_to(failing, wide_strip, 100, 30));
  EXPECT_EQ(still_of_frame(dive, failing, slow.info()).number_type, NumberType::perturbation_f64);
  Scene shallow = failing;
  shallow.view.zoom = Decimal::parse("1e5");
  EXPECT_EQ(still_of_frame(dive, shallow, slow.info()).number_type, NumberType::perturbation_f32);
}

/// Judges drawings in doubles that stand for drawings in floats.
class PlayedFloats {
 public:
  PlayedFloats(Backend& backend, const Scene& scene)
      : field_(backend),
        still_(StillRenderer(backend).prepare(scene, size, {Precision::f64, Method::perturbation})),
        in_doubles_(make_resident(backend, still_.reference, NumberType::perturbation_f64, nullptr)) {}

  std::vector<BriefSample> shifted_by(double pixels) {
    const RenderPlan plan{still_.scene,      size,        still_.options,
                          in_doubles_->type, in_doubles_, {.step = FloatCheck::stride(size)},
                          {pixels, 0}};
    field_.reset(Pass{{0, 0, size.width, size.height}, plan.grid.step}.lattice(),
                 {.fraction = true, .distance = true}, still_.scene.iterations);
    field_.follow(plan);
    field_.complete();
    return field_.gather(field_.whole().rect, 1);
  }

  bool fail(const std::vector<BriefSample>& played) {
    FloatCheck check(played, still_.scene);
    while (!check.verdict()) {
      check.begin_drawing(field_, {still_.scene, size, still_.options, NumberType::perturbation_f32},
                          in_doubles_);
      field_.complete();
      check.take_drawing(field_);
    }
    return *check.verdict();
  }

 private:
  static constexpr Size size{640, 360};

  SampleField field_;
  Still still_;
  std::shared_ptr<const ResidentReference> in_doubles_;
};

TEST_P(Floats, FailInChaosOnlyIfTheyMoveAPixelTooFar) {
  PlayedFloats floats(*backend, seahorses("1e7", 20'000));
  const std::vector<BriefSample> exact = floats.shifted_by(0);
  const auto fails = [&](double pixels) {
    std::vector<BriefSample> played = floats.shifted_by(pixels);
    for (std::size_t i = 0; i < exact.size(); ++i) {
      if (norm(exact[i].distance) > 1e-3F) played[i] = exact[i];  // or the test of smooth pixels would decide
    }
    return floats.fail(played);
  };
  EXPECT_FALSE(fails(1.0 / 512));
  EXPECT_TRUE(fails(0.5));
}

TEST_P(Floats, FailIfTheyPutManyPixelsOnTheWrongSideOfTheEdge) {
  PlayedFloats floats(*backend, seahorses("30", 1500));
  const auto fails = [&](int misplaced) {
    std::vector<BriefSample> played = floats.shifted_by(0);
    for (BriefSample& sample : played) {
      if (sample.count < 0 && misplaced-- > 0) sample.count = 1000;
    }
    return floats.fail(played);
  };
  EXPECT_FALSE(fails(4));
  EXPECT_TRUE(fails(8));
}

}  // namespace

}  // namespace mandelscope
