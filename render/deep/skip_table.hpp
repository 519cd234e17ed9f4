#pragma once

#include <span>
#include <vector>

#include "render/deep/orbit.hpp"
#include "render/pixel/skip.hpp"

namespace mandelscope {

/// The linear steps of one or two orbits, in stages from fine to coarse. It holds no view's size, so it
/// serves every view that its orbits serve.
struct SkipTable {
  struct Stage {
    int restart;  ///< The first entry of the orbit of 0.
    int start;    ///< The first entry of the orbit that pixels start on.
  };

  std::vector<Skip<double>> entries;
  std::vector<Stage> stages;
};

/// The first orbit is that of 0, and pixels start on the last. Indices into the orbits count through all of
/// them in turn. Without `skipping`, every entry is one exact step, for as long as z needs wide numbers.
SkipTable build_skip_table(std::span<const Orbit> orbits, double bailout, bool skipping,
                           const Progress& progress);

/// For each value of the orbits: while ‖z‖ and ‖c‖ are below this, the next `perturbation_run` steps can
/// neither escape nor need rebasing.
std::vector<float> build_reach(std::span<const Orbit> orbits, double bailout, const Progress& progress);

}  // namespace mandelscope
