#pragma once

#include "render/deep/reference.hpp"
#include "render/engine/backend.hpp"
#include "render/scene/scene.hpp"

namespace mandelscope {

/// The fastest number type that draws this scene right, within what the options ask for. Where direct
/// iteration is asked for and cannot tell the pixels apart, the answer is perturbation all the same.
NumberType choose_number_type(const Scene& scene, Size size, const EngineOptions& options,
                              const BackendInfo& backend);

/// The reference that perturbation needs for this scene, at its centre.
ReferenceRequest reference_request(const Scene& scene, Size size, const EngineOptions& options);

/// log₂ of the smallest pixel that direct iteration draws right with so many bits of mantissa, for values
/// near 1: a pixel then spans 512 units in the last place.
constexpr double log2_smallest_pixel(int mantissa_bits) { return 9 - (mantissa_bits - 1); }

}  // namespace mandelscope
