#include "tests/hunter/trial_runner.hpp"

#include <algorithm>
#include <cmath>

#include "render/engine/core/float_check.hpp"
#include "render/engine/core/number_choice.hpp"
#include "render/engine/measure/pixel_judge.hpp"
#include "tests/support/random.hpp"

namespace mandelscope {
namespace {

constexpr int lattice_pixels = 400;
constexpr int random_pixels = 8;
constexpr std::size_t suspect_pixels = 6;
constexpr int probed_steps = 16384;
constexpr int inside_probes = 4096;

std::int64_t count_of(const BriefSample& sample) { return std::max<std::int64_t>(sample.count, -1); }

/// The pixels where the drawings differ, those furthest from the boundary first: chaos does not excuse them.
std::vector<int> suspects(const std::vector<BriefSample>& drawn, const std::vector<BriefSample>& second) {
  std::vector<int> differing;
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    if (count_of(drawn[i]) != count_of(second[i])) differing.push_back(static_cast<int>(i));
  }
  const auto clearance = [&](int i) { return second[i].count < 0 ? 1e-4F : norm(second[i].distance); };
  std::ranges::stable_sort(differing, std::greater{}, clearance);
  differing.resize(std::min(differing.size(), suspect_pixels));
  return differing;
}

}  // namespace

RenderPlan TrialRunner::plan_for(const Still& still, const Grid& grid) {
  return {still.scene,
          still.size,
          still.options,
          still.number_type,
          make_resident(backend_, still.reference, still.number_type, nullptr),
          grid};
}

Still TrialRunner::prepare(const Trial& trial) {
  Still still = renderer_.prepare(trial.scene, trial.size, trial.options);
  if (still.reference && trial.earlier_view) {
    Scene earlier = trial.scene;
    earlier.view = *trial.earlier_view;
    Reference reference = build_reference(reference_request(earlier, trial.size, trial.options));
    if (serves(reference, reference_request(trial.scene, trial.size, trial.options))) {
      still.number_type = widened_for(reference, trial.scene, trial.size, still.number_type);
      still.reference = std::make_shared<const Reference>(std::move(reference));
      if (still.number_type == NumberType::perturbation_f32 &&
          floats_would_fail(backend_, plan_for(still, {}))) {
        still.number_type = NumberType::perturbation_f64;
      }
    }
  }
  return still;
}

std::vector<BriefSample> TrialRunner::draw(const Still& still, const Grid& grid, Size lattice, bool distances,
                                           bool probed) {
  field_.reset(lattice, {.distance = distances}, still.scene.iterations);
  RenderPlan plan = plan_for(still, grid);
  if (probed)
    plan.options.launches.fill(Launch{.repack_after = 32});  // so that pixels soon wait in the queue
  field_.follow(plan);
  if (probed) {
    field_.start(field_.whole(), Seconds(1));
    field_.probe_queued(probed_steps);
  }
  field_.complete();
  return field_.gather(field_.whole().rect, 1);
}

TrialResult TrialRunner::run_trial(const Trial& trial) {
  // The lattice holds the middle pixel, since the landmark is often there.
  const Size size = trial.size;
  const int step = std::max(static_cast<int>(std::sqrt(static_cast<double>(size.area()) / lattice_pixels)),
                            std::max(size.width, size.height) / lattice_pixels + 1);
  const Grid grid{{size.width / 2 % step, size.height / 2 % step}, step};
  const Size lattice = Pass{{0, 0, size.width - grid.origin.x, size.height - grid.origin.y}, step}.lattice();

  const Still still = prepare(trial);
  const std::vector<BriefSample> drawn = draw(still, grid, lattice, trial.distances, trial.probed);
  const EngineOptions plainest{Precision::f64, Method::perturbation, {false, false, false, false}};
  const std::vector<BriefSample> second =
      draw(renderer_.prepare(trial.scene, size, plainest), grid, lattice, true, false);

  std::vector<int> chosen;
  Random random(drawn.size());
  for (int i = 0; i < random_pixels; ++i)
    chosen.push_back(random.whole_between(0, static_cast<int>(drawn.size()) - 1));
  std::ranges::sort(chosen);
  chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
  const std::size_t unbiased = chosen.size();
  std::ranges::copy(suspects(drawn, second), std::back_inserter(chosen));

  TrialResult result{still.number_type, std::ranges::any_of(drawn, [&](const BriefSample& sample) {
                       return count_of(sample) != count_of(drawn.front());
                     })};
  const PixelJudge judge(trial.scene, size);
  int outliers = 0;
  for (std::size_t k = 0; k < chosen.size() && !result.fault; ++k) {
    const GridPoint pixel = grid.point(chosen[k] % lattice.width, chosen[k] / lattice.width);
    const std::int64_t count = count_of(drawn[chosen[k]]);
    const auto [finding, exact] = judge.judge(pixel.x, pixel.y, count, inside_probes);
    if (finding == PixelJudge::Finding::agrees) ++result.agreed;
    if (finding == PixelJudge::Finding::outlier && k < unbiased) ++outliers;
    if (finding == PixelJudge::Finding::wrong) result.fault = {pixel, count, exact};
    if (!result.fault && PixelJudge::are_too_many_outliers(outliers, random_pixels))
      result.fault = {std::nullopt, count, exact};
  }
  return result;
}

}  // namespace mandelscope
