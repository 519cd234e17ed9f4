#include "render/engine/core/float_check.hpp"

#include <cassert>
#include <cmath>
#include <limits>

namespace mandelscope {
namespace {

constexpr double chaotic_within = 1.0 / 16;  // pixels from the set
constexpr double allowed_shift = 1.0 / 64;   // pixels
constexpr double doubles_over_floats =
    std::numeric_limits<double>::epsilon() / std::numeric_limits<float>::epsilon();

void begin_lattice(SampleField& field, RenderPlan plan, Planes planes) {
  plan.grid.step = FloatCheck::stride(plan.size);
  field.reset(Pass{{0, 0, plan.size.width, plan.size.height}, plan.grid.step}.lattice(), planes,
              plan.scene.iterations);
  field.follow(plan);
}

bool is_chaotic(const BriefSample& exact) {
  return exact.count < 0 || norm(exact.distance) < chaotic_within * chaotic_within;
}

/// Between smooth counts. A pixel that escapes is infinitely far from one that does not.
double difference(const BriefSample& a, const BriefSample& b) {
  if (a.count < 0 || b.count < 0)
    return (a.count < 0) == (b.count < 0) ? 0 : std::numeric_limits<double>::infinity();
  return std::abs(static_cast<double>(a.count - b.count) + a.fraction - b.fraction);
}

}  // namespace

FloatCheck::FloatCheck(std::vector<BriefSample> in_floats, const Scene& scene)
    : in_floats_(std::move(in_floats)), power_(scene.fractal.formula.highest_power()) {
  for (BriefSample& sample : in_floats_) {
    if (sample.count > scene.iterations) sample.count = mark::exhausted;
  }
}

int FloatCheck::stride(Size size) {
  return static_cast<int>(std::ceil(std::sqrt(static_cast<double>(size.area()) / 256)));
}

void FloatCheck::begin_drawing(SampleField& field, RenderPlan plan,
                               std::shared_ptr<const ResidentReference> reference) const {
  assert(!verdict_ && plan.type == NumberType::perturbation_f32 &&
         reference->type == NumberType::perturbation_f64);
  plan.type = reference->type;
  plan.reference = std::move(reference);
  plan.options.block.reset();  // one that suits the floats' kernel may be too large for this one
  plan.options.launches = {};
  if (next_ != Drawing::exact) {
    const double shift = next_ == Drawing::shifted ? allowed_shift : allowed_shift * doubles_over_floats;
    plan.nudge = {0.6 * shift, 0.8 * shift};
  }
  begin_lattice(field, std::move(plan), {.fraction = true, .distance = next_ == Drawing::exact});
}

void FloatCheck::take_drawing(SampleField& field) {
  std::vector<BriefSample> drawing = field.gather(field.whole().rect, 1);
  assert(drawing.size() == in_floats_.size());
  switch (next_) {
    case Drawing::exact:
      in_doubles_ = std::move(drawing);
      if (has_drifted()) {
        verdict_ = true;
        return;
      }
      // The next drawing can only excuse pixels, so it is not made unless there are too many without it.
      if (has_moved_the_edge(in_doubles_)) {
        next_ = Drawing::barely_shifted;
        return;
      }
      break;
    case Drawing::barely_shifted:
      if (has_moved_the_edge(drawing)) {
        verdict_ = true;
        return;
      }
      break;
    case Drawing::shifted:
      verdict_ = is_worse_than(drawing);
      return;
  }
  next_ = Drawing::shifted;
  if (!has_many_chaotic_differences()) verdict_ = false;
}

// Away from the set, the smooth count changes by 1 / (distance · ln p) from one pixel to the next, so an
// error in it tells how far floats have moved the pixel. They fail if a tenth of such pixels have moved by
// half of what is allowed.
bool FloatCheck::has_drifted() const {
  constexpr double fraction_noise = 0x1p-18;
  int telling = 0;
  int displaced = 0;
  for (std::size_t i = 0; i < in_doubles_.size(); ++i) {
    const BriefSample& exact = in_doubles_[i];
    if (is_chaotic(exact)) continue;
    ++telling;
    const double shift = (difference(in_floats_[i], exact) - fraction_noise) *
                         std::sqrt(norm(exact.distance)) * std::log(power_);
    if (shift > allowed_shift / 2) ++displaced;
  }
  return 10 * displaced > telling;
}

// Chaos excuses another count, but a pixel that is wrongly in the set, or out of it, shows in any colouring.
// So floats may do that to one pixel in fifty, beyond those of which doubles are unsure too.
bool FloatCheck::has_moved_the_edge(std::span<const BriefSample> barely_shifted) const {
  std::size_t misplaced = 0;
  for (std::size_t i = 0; i < in_doubles_.size(); ++i) {
    const bool escapes = in_doubles_[i].count >= 0;
    if ((in_floats_[i].count >= 0) != escapes && (barely_shifted[i].count >= 0) == escapes) ++misplaced;
  }
  return 50 * misplaced > in_doubles_.size();
}

bool FloatCheck::has_many_chaotic_differences() const {
  std::size_t differing = 0;
  for (std::size_t i = 0; i < in_doubles_.size(); ++i) {
    if (is_chaotic(in_doubles_[i]) && difference(in_floats_[i], in_doubles_[i]) > 1) ++differing;
  }
  return 10 * differing > in_doubles_.size();
}

// Near the set, counts differ after any shift. But if floats move a pixel by less than is allowed, they are
// at least as often nearer the truth as doubles are after a shift that large. This is a sign test, at two
// standard deviations.
bool FloatCheck::is_worse_than(std::span<const BriefSample> nudged) const {
  int worse = 0;
  int better = 0;
  for (std::size_t i = 0; i < in_doubles_.size(); ++i) {
    const double of_floats = difference(in_floats_[i], in_doubles_[i]);
    const double of_shift = difference(nudged[i], in_doubles_[i]);
    if (!is_chaotic(in_doubles_[i]) || std::max(of_floats, of_shift) < 1) continue;
    worse += of_floats > of_shift ? 1 : 0;
    better += of_floats < of_shift ? 1 : 0;
  }
  return worse - better > 2 * std::sqrt(worse + better);
}

bool floats_would_fail(Backend& backend, const RenderPlan& plan, const Progress& progress,
                       std::shared_ptr<const ResidentReference> in_doubles) {
  SampleField field(backend);
  begin_lattice(field, plan, {.fraction = true});
  field.complete({progress.stop});
  FloatCheck check(field.gather(field.whole().rect, 1), plan.scene);
  in_doubles =
      make_resident(backend, plan.reference->source, NumberType::perturbation_f64, std::move(in_doubles));
  while (!check.verdict()) {
    check.begin_drawing(field, plan, in_doubles);
    field.complete({progress.stop});
    check.take_drawing(field);
  }
  return *check.verdict();
}

}  // namespace mandelscope
