#include "render/engine/number_choice.hpp"

#include <algorithm>
#include <limits>

namespace mandelscope {

NumberType choose_number_type(const Scene& scene, Size size, const EngineOptions& options,
                              const BackendInfo& backend) {
  constexpr int float_bits = std::numeric_limits<float>::digits;
  constexpr int double_bits = std::numeric_limits<double>::digits;
  const PixelAxes axes = axes_of(scene.view, size);
  const double log2_radius = axes.log2_radius(size);
  // Where a Julia set's view maps onto 0 it is squared, and its pixels shrink by its radius.
  const double log2_pixel = axes.log2_pixel() + (scene.julia ? std::min(log2_radius, 0.0) : 0);
  const bool may_use_f32 = options.precision != Precision::f64;
  const bool may_use_f64 = options.precision != Precision::f32;

  if (options.method != Method::perturbation && may_use_f32 &&
      log2_pixel >= log2_smallest_pixel(float_bits)) {
    return NumberType::direct_f32;
  }
  if (options.method == Method::direct && log2_pixel >= 2 - (may_use_f64 ? double_bits : float_bits)) {
    return may_use_f64 ? NumberType::direct_f64 : NumberType::direct_f32;
  }
  // A float holds an offset from the reference to 1/128 pixel only this far out.
  const bool f32_spans_picture = log2_radius - axes.log2_pixel() < float_bits - 7;
  if (!may_use_f64 || (may_use_f32 && !backend.fast_doubles && f32_spans_picture))
    return NumberType::perturbation_f32;
  return options.method != Method::perturbation && log2_pixel >= log2_smallest_pixel(double_bits)
             ? NumberType::direct_f64
             : NumberType::perturbation_f64;
}

ReferenceRequest reference_request(const Scene& scene, Size size, const EngineOptions& options) {
  const PixelAxes axes = axes_of(scene.view, size);
  return {.point = scene.view.centre,
          .julia = scene.julia,
          .log2_pixel = axes.log2_pixel(),
          .log2_radius = axes.log2_radius(size),
          .bailout = std::min(escape_radius_of(scene), 4.0),
          .limit = scene.iterations,
          .skipping = options.shortcuts.skipping};
}

}  // namespace mandelscope
