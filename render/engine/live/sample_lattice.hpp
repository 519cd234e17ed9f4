#pragma once

#include <vector>

#include "render/kernel/samples.hpp"

namespace mandelscope {

/// Every `stride`-th sample of a picture in each direction, from its top left pixel, in host memory.
struct SampleLattice {
  Size size;
  int stride = 1;
  std::vector<BriefSample> samples;  ///< Row by row.

  const BriefSample& at(int column, int row) const {
    return samples[static_cast<std::size_t>(size.index(column, row))];
  }
  PixelPoint place_of(int column, int row) const { return {column * stride + 0.5, row * stride + 0.5}; }
};

}  // namespace mandelscope
