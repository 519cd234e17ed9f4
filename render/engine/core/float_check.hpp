#pragma once

#include <span>

#include "render/engine/core/sample_field.hpp"

namespace mandelscope {

/// In perturbation, rounding errors mostly cancel, and floats displace a pixel by a few thousandths. Beside a
/// nearly neutral cycle the same errors recur thousands of times, and over millions of steps even those that
/// cancel add up. No bound that is cheap to know foresees that, so a few hundred of a picture's pixels are
/// drawn in doubles too.
///
/// This judges those drawings. It asks for one at a time, so that a window can spread them over its frames.
class FloatCheck {
 public:
  /// The stride of the lattice that is tried.
  static int stride(Size size);

  /// The samples of that lattice need their fractions. They may come from a higher limit than the scene's.
  FloatCheck(std::vector<BriefSample> in_floats, const Scene& scene);

  /// Whether floats have failed. Nothing while another drawing is needed.
  std::optional<bool> verdict() const { return verdict_; }
  /// Sets `field` up for that drawing of the plan's picture, from the same reference in doubles.
  void begin_drawing(SampleField& field, RenderPlan plan,
                     std::shared_ptr<const ResidentReference> reference) const;
  /// Takes it, once `field` is finished.
  void take_drawing(SampleField& field);

 private:
  /// The drawings in doubles. The last two shift each pixel: by as much as doubles may err, and as floats
  /// may.
  enum class Drawing { exact, barely_shifted, shifted };

  bool has_drifted() const;
  bool has_moved_the_edge(std::span<const BriefSample> barely_shifted) const;
  bool has_many_chaotic_differences() const;
  bool is_worse_than(std::span<const BriefSample> nudged) const;

  std::vector<BriefSample> in_floats_;
  int power_;
  std::vector<BriefSample> in_doubles_;
  Drawing next_ = Drawing::exact;
  std::optional<bool> verdict_;
};

/// Makes the whole check. `plan` is for perturbation in floats. `in_doubles` is the plan's reference in
/// doubles, or null to have that made.
bool floats_would_fail(Backend& backend, const RenderPlan& plan, const Progress& progress = {},
                       std::shared_ptr<const ResidentReference> in_doubles = nullptr);

}  // namespace mandelscope
