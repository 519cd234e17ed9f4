#pragma once

#include <span>

#include "render/engine/colour/tone.hpp"
#include "render/kernel/samples.hpp"
#include "render/scene/scene.hpp"

namespace mandelscope {

/// The stride of the lattice of about 8000 pixels that stands for a whole picture. The window and files use
/// the same pixels, so they reach the same limit and the same colours.
int survey_stride(Size size);

/// What that lattice says.
struct Survey {
  int pixels = 0;
  int finished = 0;
  int exhausted = 0;
  double work = 0;             ///< The mean steps of a pixel.
  std::vector<double> counts;  ///< Of the escaped pixels: smooth, and rising.

  bool is_complete() const { return finished == pixels; }
};

Survey survey_of(std::span<const BriefSample> lattice, std::int64_t limit);

/// The automatic limit's next value, given a complete survey of `scene`: higher while that would free pixels,
/// lower where it is far above every count, and else as it is.
std::int64_t next_limit(const Survey& survey, const Scene& scene);

}  // namespace mandelscope
