#include "render/reference/hybrid/safe_runs.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "render/kernel/hybrid/folded_power.hpp"

namespace mandelscope {
namespace {

/// One step is safe while |z| < `limit`. It then takes |z| to `gain` · |z| + |c| at most.
struct StepBounds {
  double limit;
  double gain;
};

/// For |Z| = 1, and without the folds.
StepBounds unit_bounds_of(const FormulaStep& step) {
  // With |z| < |Z| / 4p no pixel rebases, and |(Z + z)ᵖ − Zᵖ| ≤ (|Z| + |z|)ᵖ − |Z|ᵖ.
  const double share = 0.25 / step.power;
  return {share, (std::pow(1 + share, step.power) - 1) / share};
}

StepBounds bounds_of(const FormulaStep& step, StepBounds unit, const HybridEntry<double>& entry) {
  const Complex<double> z = entry.value.in_units_of(0);
  const Complex<double> power = entry.power.in_units_of(0);
  const double size = std::sqrt(z.re * z.re + z.im * z.im);
  StepBounds bounds{unit.limit * size, unit.gain};
  for (int i = 1; i < step.power; ++i) bounds.gain *= size;
  if (bounds.gain == 0) return {};
  if (step.before.abs_x) bounds.limit = std::min(bounds.limit, std::abs(z.re));
  if (step.before.abs_y) bounds.limit = std::min(bounds.limit, std::abs(z.im));
  if (step.after.abs_x) bounds.limit = std::min(bounds.limit, std::abs(power.re) / bounds.gain);
  if (step.after.abs_y) bounds.limit = std::min(bounds.limit, std::abs(power.im) / bounds.gain);
  return bounds;
}

// On one side of it a fold is ±w or ±w̄, and so it can be taken after the power.
void set_signs(const FormulaStep& step, HybridEntry<double>& entry) {
  const Complex<double> first = FoldedPower<>::sloped(code_of(step.before), {1, 1}, entry.value.mantissa);
  const double sign = step.power % 2 == 0 ? 1 : first.re;
  const Complex<double> both =
      FoldedPower<>::sloped(code_of(step.after), {sign, sign * first.re * first.im}, entry.power.mantissa);
  entry.re_sign = static_cast<float>(both.re);
  entry.im_sign = static_cast<float>(both.im);
}

}  // namespace

void mark_safe_runs(std::span<HybridEntry<double>> orbit, const Formula& formula, int first_step) {
  const int run = StepRun<shortest_perturbed_run>::of(formula).length;
  const int last = static_cast<int>(orbit.size()) - 1;
  const int cycle = formula.length();
  std::vector<StepBounds> units(cycle);
  std::ranges::transform(formula.steps, units.begin(), unit_bounds_of);
  std::vector<StepBounds> bounds(last);
  for (int i = 0; i < last; ++i) {
    bounds[i] = bounds_of(formula.step(first_step + i), units[(first_step + i) % cycle], orbit[i]);
    set_signs(formula.step(first_step + i), orbit[i]);
  }
  for (int start = (cycle - first_step) % cycle; start + run <= last; start += cycle) {
    double reach = 1;
    double growth = 1.5;  // from ‖z‖ to |z|, with some to spare for rounding
    for (const StepBounds& step : std::span(bounds).subspan(start, run)) {
      reach = std::min(reach, step.limit / growth);
      growth = step.gain * growth + 1.5;
    }
    orbit[start].log2_reach = floor_log2(Offset{{reach, 0}, 0});
  }
}

}  // namespace mandelscope
