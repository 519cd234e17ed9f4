#pragma once

#include "render/engine/core/sample_field.hpp"
#include "render/engine/still/still.hpp"
#include "tests/hunter/trial.hpp"

namespace mandelscope {

struct Fault {
  std::optional<GridPoint> pixel;  ///< None where the picture is wrong as a whole.
  std::int64_t drawn, exact;       ///< −1 inside.
};

struct TrialResult {
  NumberType type = NumberType::direct_f32;
  bool varied = false;  ///< The picture has more than one count.
  int agreed = 0;       ///< Pixels that MPFR confirmed exactly.
  std::optional<Fault> fault;
};

/// Draws a lattice of a trial's pixels and has MPFR judge some: a few at random, and those that differ most
/// suspiciously from a second drawing in doubles with no shortcuts.
class TrialRunner {
 public:
  explicit TrialRunner(Backend& backend) : backend_(backend), renderer_(backend), field_(backend) {}

  TrialResult run_trial(const Trial& trial);

 private:
  RenderPlan plan_for(const Still& still, const Grid& grid);
  Still prepare(const Trial& trial);
  std::vector<BriefSample> draw(const Still& still, const Grid& grid, Size lattice, bool distances,
                                bool probed);

  Backend& backend_;
  StillRenderer renderer_;
  SampleField field_;
};

}  // namespace mandelscope
