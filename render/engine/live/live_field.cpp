#include "render/engine/live/live_field.hpp"

#include <algorithm>
#include <cassert>

namespace mandelscope {

void LiveField::restart(const Scene& scene, Size size, Milliseconds budget) {
  // Going from coarse to fine takes about half as long again, so a view that got most of the way would have
  // fitted.
  if (plan_) was_quick_ = kernel_time() < budget * std::max(0.5, 1.5 * progress());
  reopen();
  plan_.reset();
  field_.set_aside();
  field_.reset(size, live_planes(scene.colouring), scene.iterations, Parking::on);
  queries_ = queries_of(scene.colouring);
  survey_ = {};
  progress_ = 0;
}

void LiveField::shift(int right, int down) {
  reopen();
  field_.shift(right, down);
}

bool LiveField::can_hold(const Scene& scene) const {
  return contents().includes(asked_by(scene.colouring)) && field_.can_count_to(scene.iterations);
}

SampleContents LiveField::contents() const {
  Planes planes = field_.planes();
  planes.work = false;
  return {planes, queries_};
}

bool LiveField::is_sketched() const {
  // The rest may be inside the set, and take for ever.
  constexpr Milliseconds patience{250};
  return survey_.finished > 0 && (2 * survey_.finished >= survey_.pixels || kernel_time() > patience);
}

void LiveField::follow(RenderPlan plan, PixelPoint focus) {
  plan_ = std::move(plan);
  queries_ = queries_of(plan_->scene.colouring);
  field_.follow(*plan_);
  refinement_.begin(field_, focus, was_quick_ || plan_->options.classic);
  is_planned_ = true;
}

Milliseconds LiveField::refine(Milliseconds budget) {
  assert(is_planned_ && !is_whole_);
  const Milliseconds time = refinement_.step(field_, budget);
  is_whole_ = refinement_.is_done(field_);
  was_quick_ |= is_whole_ && kernel_time() < budget / 2;  // for a drag, which does not restart
  is_surveyed_ = false;
  return time;
}

void LiveField::take_survey(std::int64_t limit) {
  const int stride = survey_stride(size());
  const Rect whole = field_.whole().rect;
  lattice_ = {Pass{whole, stride}.lattice(), stride, field_.gather(whole, stride)};
  survey_ = survey_of(lattice_.samples, limit);
  is_surveyed_ = true;
  if (is_whole_) return;
  // Progress is judged on a lattice that shares few pixels with those of the coarse passes.
  const Survey sparse = survey_of(field_.gather(whole, (3 * stride + 1) | 1), 0);
  progress_ = static_cast<double>(sparse.finished) / sparse.pixels;
}

std::optional<std::int64_t> LiveField::count_at(int x, int y, std::int64_t limit) {
  if (!size().holds(x, y)) return std::nullopt;
  const std::int64_t count = field_.gather({x, y, 1, 1}, 1).front().count;
  if (!is_finished(count)) return std::nullopt;
  // A pixel that ran out of iterations is reopened only once there is a plan for the higher limit.
  const bool limit_has_risen = plan_ && plan_->scene.iterations < limit;
  if (limit_has_risen && count < mark::inside) return std::nullopt;
  return count < 0 || count > limit ? -1 : count;
}

}  // namespace mandelscope
