#pragma once

#include <cstdint>
#include <vector>

#include "render/engine/still.hpp"

namespace mandelscope {

struct WrongPixel {
  int x, y;
  std::int64_t drawn, exact;  ///< −1 inside.
};

/// Sample pixels held against plain MPFR iteration.
struct Verdict {
  int agreed = 0;
  int too_sensitive = 0;  ///< They differ, but so does the exact count within 1/64 pixel.
  std::vector<WrongPixel> wrong;

  bool passed() const { return wrong.empty(); }
};

/// Judges about `samples` pixels spread over the picture. 0 chooses as many, from 16 to 256, as take a few
/// seconds. The exact counts use every core.
Verdict verify(StillRenderer& renderer, const Still& still, int samples = 0, const Progress& progress = {});

}  // namespace mandelscope
