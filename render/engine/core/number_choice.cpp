#include "render/engine/core/number_choice.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "render/reference/orbit/critical_orbit.hpp"

namespace mandelscope {
namespace {

constexpr int float_bits = std::numeric_limits<float>::digits;
constexpr int double_bits = std::numeric_limits<double>::digits;

/// The least mantissas, in bits, with which each method keeps rounding within 1/64 pixel.
struct BitsNeeded {
  double direct;
  double perturbation;
};

double log2_at_least_one(double value) { return std::log2(std::max(value, 1.0)); }

BitsNeeded bits_needed(const Scene& scene, const PixelAxes& axes, Size size) {
  const double log2_pixel = axes.log2_pixel();
  const double log2_radius = axes.log2_radius(size);
  const double furthest = std::exp2(log2_abs(scene.view.centre - Point{})) + std::exp2(log2_radius);

  // Directly, a step's errors amount to a shift of the pixel by a few last places of values up to 2, or of
  // the pixel's own coordinates where those are larger. An offset from a reference has relative errors
  // instead, which grow as the square root of the steps. Its margin allows for a thousand steps.
  // A higher power multiplies both kinds of error.
  const Formula& formula = scene.fractal.formula;
  const double power = formula.highest_power();
  const double log2_power = std::log2(power / 2);
  BitsNeeded needed{.direct = direct_spare_bits - log2_pixel + log2_at_least_one(furthest / 2) + log2_power,
                    .perturbation = 6 + 5 + log2_radius - log2_pixel + log2_power};
  if (!scene.fractal.julia) return needed;

  // In a Julia set errors are magnified by its condition number. Directly, they must also be small beside
  // what is left of 1/64 pixel where an orbit passes 0. For z² + c that is its square. A high power would
  // leave next to nothing, but what lands within c's clearance need not be told apart.
  const Point& c = *scene.fractal.julia;
  const double log2_condition = std::log2(condition_number(formula, c, scene.iterations));
  const double log2_c = std::max(log2_abs(c - Point{}), 0.0);
  const double log2_side = std::min(log2_pixel, 0.0);
  const double log2_nearest =
      power == 2 ? log2_side : std::max(log2_side - 6, log2_clearance(formula, c) / power);
  needed.direct = std::max(
      needed.direct, 12 + log2_power + log2_condition + log2_c - log2_side - (power - 1) * log2_nearest);
  needed.perturbation += std::max(log2_condition - 5, 0.0);
  return needed;
}

}  // namespace

NumberType choose_number_type(const Scene& scene, Size size, const EngineOptions& options,
                              const BackendInfo& backend) {
  const PixelAxes axes = axes_of(scene.view, size);
  const BitsNeeded needed = bits_needed(scene, axes, size);
  const bool may_be_direct = options.method != Method::perturbation;
  const bool may_use_f32 = options.precision != Precision::f64;
  const bool prefers_f32 = options.precision == Precision::f32;

  if (may_be_direct && may_use_f32 && needed.direct <= float_bits) return NumberType::direct_f32;
  if (options.method == Method::direct) {
    // Where a Julia set's view maps onto 0 it is squared, and its pixels shrink by its radius.
    const double log2_pixel =
        axes.log2_pixel() + (scene.fractal.julia ? std::min(axes.log2_radius(size), 0.0) : 0);
    if (log2_pixel >= 2 - (prefers_f32 ? float_bits : double_bits))
      return prefers_f32 ? NumberType::direct_f32 : NumberType::direct_f64;
  }
  if ((prefers_f32 || (may_use_f32 && !backend.fast_doubles)) && needed.perturbation <= float_bits)
    return NumberType::perturbation_f32;
  const bool direct = may_be_direct && needed.direct <= double_bits;
  return direct ? NumberType::direct_f64 : NumberType::perturbation_f64;
}

KernelKind kernel_kind(const Scene& scene, NumberType type) {
  return {type, tracking_for(scene.colouring), scene.fractal.is_hybrid()};
}

NumberType widened_for(const Reference& reference, const Scene& scene, Size size, NumberType type) {
  if (type != NumberType::perturbation_f32) return type;
  const PixelAxes axes = axes_of(scene.view, size);
  const double log2_span = axes.log2_radius(size) - axes.log2_pixel();
  const bool too_fine = is_at_band_edge(reference, scene.view, size, log2_span + 12 - float_bits);
  // Where a fold holds one component of a difference while the other grows, they must fit one exponent.
  constexpr double log2_least_beside_fold = -100;
  const bool too_small =
      axes.log2_pixel() < log2_least_beside_fold &&
      reference.hybrid.log2_to_fold < axes.log2_radius(size) + ReferenceRequest::spare_radius + 1;
  const bool too_far = axes.log2_radius(size) < reference.scope.log2_smallest_radius_in_floats;
  return too_fine || too_small || too_far ? NumberType::perturbation_f64 : type;
}

bool is_at_band_edge(const Reference& reference, const View& view, Size size, double log2_share) {
  const double log2_furthest =
      1 + std::max(axes_of(view, size).log2_radius(size), log2_abs(view.centre - reference.request.point));
  return reference.edge && reference.edge->log2_reach(log2_share) > log2_furthest;
}

ReferenceRequest reference_request(const Scene& scene, Size size, const EngineOptions& options) {
  const PixelAxes axes = axes_of(scene.view, size);
  const double log2_radius = axes.log2_radius(size);
  StorageRules rules{escape_radius_of(scene), log2_epsilon_for(log2_radius - axes.log2_pixel()),
                     options.shortcuts.skipping};
  if (options.force_waypoints) {
    rules.head_steps = 20;
    rules.stage_entries = 5;
    rules.waits_out_stalls = false;
  }
  return {scene.view.centre, scene.fractal, axes.log2_pixel(), log2_radius, scene.iterations, rules};
}

ReferenceSources reference_sources(const Backend& backend, const EngineOptions& options) {
  ReferenceSources sources{{options.orbit, backend.orbit_steppers()}};
  // The CPU may be standing in for a card that has failed.
  if (!sources.devices.gpu) sources.devices.choice = OrbitChoice::cpu;
  if (options.cache_orbits) sources.cache = OrbitCache::of_user();
  return sources;
}

}  // namespace mandelscope
