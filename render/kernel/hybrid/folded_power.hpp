#pragma once

#include "render/kernel/hybrid/step_code.hpp"
#include "render/kernel/iterate/tracking.hpp"
#include "render/numbers/matrix.hpp"

namespace mandelscope {

/// What is known of every step's folds.
enum class KnownFolds {
  any,
  before,  ///< There is no second fold.
  bars,    ///< There is only (|x|,|y|), which costs a card's arithmetic nothing.
};

#include "render/kernel/hybrid/folded_power.inl"

/// A formula's steps, repeated to fill a run. Pixels are tested between runs, and since a run is a whole
/// number of cycles, all pixels of a warp or a vector are always at the same step.
template <int shortest_run>
struct StepRun {
  /// What a card has code of its own for.
  enum class Shape { burning_ship, one_square, one_square_folded_after, one_cube, squares, any };

  StepCode steps[Formula::max_steps];  // NOLINT(modernize-avoid-c-arrays): std::array's members are not
                                       // device code
  int length;
  int cycle;  ///< The formula's length.
  Shape shape;

  static StepRun of(const Formula& formula) {
    static_assert(2 * shortest_run <= Formula::max_steps);
    StepRun run{};
    run.cycle = formula.length();
    run.length = (shortest_run + run.cycle - 1) / run.cycle * run.cycle;
    for (int i = 0; i < run.length; ++i) run.steps[i] = code_of(formula.step(i));
    const int power = formula.highest_power();
    run.shape = power == 2 ? Shape::squares : Shape::any;
    const FormulaStep& first = formula.step(0);
    if (run.cycle > 1) return run;
    if (first.after != Fold{}) {
      if (power == 2) run.shape = Shape::one_square_folded_after;
    } else if (power == 2) {
      run.shape =
          first.before == Fold{.abs_x = true, .abs_y = true} ? Shape::burning_ship : Shape::one_square;
    } else if (power == 3) {
      run.shape = Shape::one_cube;
    }
    return run;
  }

  /// Calls `take(arithmetic, i)` for each step in turn, with a FoldedPower and the step's place in `steps`.
  template <class Take>
  MANDELSCOPE_PORTABLE void for_each_step(Take take) const {
#ifdef __CUDA_ARCH__
    const auto repeat = [&](auto arithmetic) {
      MANDELSCOPE_UNROLL
      for (int i = 0; i < shortest_run; ++i) take(arithmetic, 0);
    };
    if (shape == Shape::burning_ship) return repeat(FoldedPower<2, KnownFolds::bars>{});
    if (shape == Shape::one_square) return repeat(FoldedPower<2, KnownFolds::before>{});
    if (shape == Shape::one_square_folded_after) return repeat(FoldedPower<2>{});
    if (shape == Shape::one_cube) return repeat(FoldedPower<3, KnownFolds::before>{});
    if (shape == Shape::squares) {
      // A step whose place is a constant finds its folds among the instructions' operands.
      MANDELSCOPE_UNROLL
      for (int i = 0; i < shortest_run; ++i) take(FoldedPower<2>{}, i);
      for (int i = shortest_run; i < length; ++i) take(FoldedPower<2>{}, i);
      return;
    }
#endif
    for (int i = 0; i < length; ++i) take(FoldedPower<>{}, i);
  }
};

}  // namespace mandelscope
