#include "render/engine/still/still.hpp"

#include <fmt/core.h>

#include "render/engine/colour/shading_tables.hpp"
#include "render/engine/core/float_check.hpp"
#include "render/engine/core/number_choice.hpp"
#include "render/engine/core/sample_field.hpp"
#include "render/engine/core/survey.hpp"
#include "render/kernel/operation.hpp"

namespace mandelscope {
namespace {

/// Any other reference that serves would round differently from the one that the scene gets when it is opened
/// again. Under a lower limit an orbit may be shorter, or may end before it is given up.
bool is_as_if_built_for(const Reference& held, const ReferenceRequest& request) {
  const bool was_given_up = held.scope.log2_smallest_radius_in_floats > zero_exponent;
  return serves(held, request) && held.steps() < request.limit &&
         !(was_given_up && request.limit < held.request.limit);
}

void build_reference_for(Still& still, const Backend& backend, const Progress& progress,
                         const ReferenceSupply& supply) {
  const ReferenceRequest request = reference_request(still.scene, still.size, still.options);
  if (still.reference && is_as_if_built_for(*still.reference, request)) return;
  still.reference = supply ? supply(still)
                           : std::make_shared<const Reference>(build_reference(
                                 request, progress, reference_sources(backend, still.options)));
  still.number_type = widened_for(*still.reference, still.scene, still.size,
                                  choose_number_type(still.scene, still.size, still.options, backend.info()));
  still.reference_time += still.reference->orbit_time;
  still.table_time += still.reference->table_time;
}

/// Reports `part`, of so many equal ones, as a share of the whole.
Progress part_of(const Progress& whole, int part, int parts) {
  return {whole.stop, [&whole, part, parts](std::string_view stage, double share) {
            whole.report(stage, (part + share) / parts);
          }};
}

}  // namespace

Still zoomed_out(const Still& still, const Decimal& zoom, const BackendInfo& backend) {
  Still result = still;
  result.scene.view.zoom = zoom;
  const NumberType type = choose_number_type(result.scene, result.size, result.options, backend);
  if (still.reference) {
    // A wider view may reach a fold that the last one's orbit does not keep to.
    if (!is_direct(type) && still.scene.fractal.formula.has_bars()) {
      const ReferenceRequest request = reference_request(result.scene, result.size, result.options);
      if (!serves(*still.reference, request))
        result.reference = std::make_shared<const Reference>(build_reference(request));
    }
    const bool floats_fail =
        type == NumberType::perturbation_f32 && log2_zoom(result.scene.view) >= still.doubles_from_log2_zoom;
    result.number_type = floats_fail ? NumberType::perturbation_f64
                                     : widened_for(*still.reference, result.scene, result.size, type);
  } else if (is_direct(type)) {
    result.number_type = type;
  }
  return result;
}

class StillRenderer::Impl {
 public:
  explicit Impl(Backend& backend)
      : backend_(backend),
        field_(backend),
        tables_(backend),
        sums_(backend),
        rgb8_(backend),
        rgb16_(backend),
        lights_(backend),
        counts_(backend),
        planes_(backend) {}

  Still prepare(const Scene& scene, Size size, const EngineOptions& options, const Progress& progress,
                ToneSurvey survey, const ReferenceSupply& supply) {
    validate(scene);
    validate(size);
    Still still{scene, size, options, choose_number_type(scene, size, options, backend_.info())};
    if (options.method == Method::direct && !is_direct(still.number_type)) {
      throw InputError(
          fmt::format("direct iteration cannot tell pixels apart at zoom {}: use the method auto",
                      scene.view.zoom.text(3)));
    }
    const Launch launch = launch_for(options, still.number_type, scene.iterations, size);
    backend_.check_launch(kernel_kind(scene, still.number_type), launch, size);

    if (!is_direct(still.number_type)) build_reference_for(still, backend_, progress, supply);
    if (scene.automatic_iterations || (scene.colouring.needs_tone() && survey == ToneSurvey::in_advance)) {
      take_survey(still, progress, supply);
    } else {
      still.tone_is_put_off = scene.colouring.needs_tone();
    }
    if (still.number_type == NumberType::perturbation_f32 &&
        floats_would_fail(backend_, plan_for(still, {}), progress)) {
      still.number_type = NumberType::perturbation_f64;
    }
    return still;
  }

  Tile render(const Still& still, Rect rect, Channels channels, const Progress& progress) {
    const Scene& scene = still.scene;
    const bool coloured = has_colours(channels);
    const bool finds_tone = coloured && still.tone_is_put_off;
    if (finds_tone && (rect.size() != still.size || scene.samples > 1)) {
      Still surveyed = still;
      take_survey(surveyed, progress);
      return render(surveyed, rect, channels, progress);
    }
    const Planes planes = channels.planes | (coloured ? planes_for(scene.colouring) : Planes{}) |
                          Planes{.fraction = finds_tone};
    const Size size = rect.size();
    const int samples = coloured ? scene.samples : 1;
    Shading shading = tables_.shading(scene, still.size, still.tone);
    LinearRgb* const sums = samples > 1 ? sums_.reserve(size.area()) : nullptr;

    // The pixels' centres come last, and stay in the field for the raw channels.
    Tile tile{{}, rect};
    RenderPlan plan = plan_for(still, {{rect.x, rect.y}});
    for (int pass = 1; pass <= samples; ++pass) {
      plan.sample = pass % samples;
      compute(plan, size, planes, part_of(progress, pass - 1, samples));
      tile.kernel_time += field_.kernel_time();
      if (pass < samples) backend_.apply({Accumulate{field_.samples(), shading, sums, pass == 1}}, size);
    }
    if (finds_tone) {
      const Survey survey =
          survey_of(field_.gather(field_.whole().rect, survey_stride(size)), scene.iterations);
      shading = tables_.shading(scene, still.size, tone_of(survey.counts));
    }
    if (coloured)
      fetch_colours(tile, channels, {field_.samples(), shading, sums, samples - 1}, scene.colouring);
    fetch_raw(tile, channels);
    return tile;
  }

 private:
  RenderPlan plan_for(const Still& still, Grid grid) {
    resident_ = make_resident(backend_, still.reference, still.number_type, std::move(resident_));
    return {still.scene, still.size, still.options, still.number_type, resident_, grid};
  }

  void compute(const RenderPlan& plan, Size size, Planes planes, const Progress& progress) {
    field_.reset(size, planes, plan.scene.iterations);
    field_.follow(plan);
    field_.complete(progress);
  }

  void take_survey(Still& still, const Progress& progress, const ReferenceSupply& supply = {}) {
    const int stride = survey_stride(still.size);
    const Size lattice = Pass{{0, 0, still.size.width, still.size.height}, stride}.lattice();
    for (bool fallen = false;;) {
      compute(plan_for(still, {.step = stride}), lattice, {.fraction = true}, {progress.stop});
      Survey survey = survey_of(field_.gather(field_.whole().rect, 1), still.scene.iterations);
      const std::int64_t limit = still.scene.automatic_iterations && !fallen ? next_limit(survey, still.scene)
                                                                             : still.scene.iterations;
      if (limit == still.scene.iterations) {
        still.tone = tone_of(std::move(survey.counts));
        still.tone_is_put_off = false;
        return;
      }
      fallen = limit < still.scene.iterations;
      still.scene.iterations = limit;
      if (still.reference) build_reference_for(still, backend_, progress, supply);
    }
  }

  void fetch_colours(Tile& tile, Channels channels, const MeanColour& mean, const Colouring& colouring) {
    const std::int64_t area = tile.rect.size().area();
    const ExportColours out{mean,
                            tables_.encoding(colouring),
                            {tile.rect.x, tile.rect.y},
                            channels.rgb8 ? rgb8_.reserve(3 * area) : nullptr,
                            channels.rgb16 ? rgb16_.reserve(3 * area) : nullptr,
                            channels.light ? lights_.reserve(area) : nullptr};
    backend_.apply({out}, tile.rect.size());
    tile.rgb8 = downloaded(backend_, out.rgb8, 3 * area);
    tile.rgb16 = downloaded(backend_, out.rgb16, 3 * area);
    tile.light = downloaded(backend_, out.lights, area);
  }

  void fetch_raw(Tile& tile, Channels channels) {
    const std::int64_t area = tile.rect.size().area();
    const ExportSamples out{field_.samples(), channels.counts ? counts_.reserve(area) : nullptr,
                            planes_.reserve(area, channels.planes)};
    bool any = channels.counts;
    for_each_plane([&](Written /*written*/, bool wanted) { any |= wanted; }, channels.planes);
    if (any) backend_.apply({out}, tile.rect.size());
    tile.counts = downloaded(backend_, out.counts, area);
    for_each_plane([&](Written /*written*/, const auto* plane,
                       auto& values) { values = downloaded(backend_, plane, area); },
                   out.planes, tile.planes);
  }

  Backend& backend_;
  SampleField field_;
  ShadingTables tables_;
  std::shared_ptr<const ResidentReference> resident_;
  Buffer<LinearRgb> sums_;
  Buffer<std::uint8_t> rgb8_;
  Buffer<std::uint16_t> rgb16_;
  Buffer<LinearRgb> lights_;
  Buffer<std::int64_t> counts_;
  PlaneBuffers planes_;
};

StillRenderer::StillRenderer(Backend& backend) : impl_(std::make_unique<Impl>(backend)) {}
StillRenderer::~StillRenderer() = default;

Still StillRenderer::prepare(const Scene& scene, Size size, const EngineOptions& options,
                             const Progress& progress, ToneSurvey survey, const ReferenceSupply& supply) {
  return impl_->prepare(scene, size, options, progress, survey, supply);
}

Tile StillRenderer::render(const Still& still, Rect rect, Channels channels, const Progress& progress) {
  return impl_->render(still, rect, channels, progress);
}

}  // namespace mandelscope
