#include "render/engine/core/sample_field.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include <cassert>
#include "render/kernel/operation.hpp"

namespace mandelscope {
namespace {

constexpr Milliseconds unattended_slice{6};
// The classic launches are baselines, and cutting them up more often than a watchdog needs would slow them.
constexpr Milliseconds classic_slice{100};

// Fewer pixels than this do not fill a large card, so packing them again gains nothing.
constexpr std::uint32_t few_pixels = 1 << 16;

/// A pixel that has taken fewer steps than this is cheaper to go on with, even in a thin warp.
std::uint32_t few_steps(NumberType type) { return is_direct(type) ? 1024 : 256; }

bool continues(const RenderPlan& from, const RenderPlan& to) {
  return from.type == to.type && from.reference == to.reference && from.scene.view == to.scene.view;
}

/// The classic kernels know only the plain set and its counts, start whole rows, and cannot put a pixel
/// aside.
bool suits_classic(const RenderPlan& plan, const WorkList& list) {
  constexpr std::int64_t highest_limit = 100'000;  // a fifth of a second in the slowest card's doubles
  return is_direct(plan.type) && plan.scene.fractal == Fractal{} && list.samples.distance == nullptr &&
         plan.scene.iterations <= highest_limit && list.to_resume == 0 && list.pass.stride == 1 &&
         list.pass.rect.width == list.samples.size.width;
}

/// A block that was tuned on a plain kernel may be too large for one with more registers.
Launch fitting_launch(const Backend& backend, const RenderPlan& plan, Tracking tracking, Size size) {
  constexpr int threads_that_always_fit = 256;
  Launch launch = launch_for(plan.options, plan.type, plan.scene.iterations, size);
  const KernelKind kind{plan.type, tracking, plan.scene.fractal.is_hybrid()};
  if (!plan.options.block && launch.block.area() > threads_that_always_fit &&
      !backend.kernel_attributes(kind, launch, size).refusal.empty()) {
    launch.block = default_launch(plan.type, plan.scene.iterations, size).block;
  }
  return launch;
}

}  // namespace

SampleField::SampleField(Backend& backend, std::int64_t most_queue_bytes)
    : backend_(&backend),
      most_queue_bytes_(most_queue_bytes),
      storage_(backend),
      spare_storage_(backend),
      queue_slots_(backend),
      parked_slots_(backend),
      gathered_(backend),
      interior_(backend) {}

void SampleField::reset(Size size, Planes planes, std::int64_t limit, Parking parking) {
  assert(size.area() > 0);
  plan_.reset();
  queue_ = parked_ = {};
  samples_ = storage_.reserve(size, planes, needs_high_counts(limit));
  planes_ = planes;
  parks_ = parking == Parking::on;
  blank_ = true;
  kernel_time_ = {};
}

bool SampleField::can_count_to(std::int64_t limit) const {
  return samples_.high_counts != nullptr || !needs_high_counts(limit);
}

void SampleField::make_queues() {
  const auto bytes_each =
      std::visit([]<class Iterator>(const Iterator&) { return std::int64_t{sizeof(PendingPixel<Iterator>)}; },
                 slice_.iterator);
  const auto wanted = std::bit_ceil(static_cast<std::uint64_t>(2 * samples_.size.area() + 2));
  const auto capacity = static_cast<std::uint32_t>(
      std::min(wanted, std::bit_floor<std::uint64_t>(most_queue_bytes_ / bytes_each)));
  queue_ = {queue_slots_.reserve(capacity * bytes_each), capacity};
  parked_ = parks_ ? PixelQueue{parked_slots_.reserve(capacity * bytes_each), capacity} : PixelQueue{};
}

void SampleField::follow(const RenderPlan& plan) {
  assert(can_count_to(plan.scene.iterations));
  assert(is_direct(plan.type) || plan.reference->type == plan.type);
  const bool goes_on = plan_ && continues(*plan_, plan);
  const bool raised = plan_ && plan.scene.iterations > plan_->scene.iterations;
  const bool unparks = raised && goes_on && parks_ && queue_.count == 0;
  if (plan_ && (raised || !goes_on)) {
    const int without_state = raised ? mark::unstarted : mark::exhausted;
    backend_->apply({ReplaceMarks{samples(), without_state, unparks ? mark::queued : without_state,
                                  goes_on ? mark::queued : mark::unstarted}},
                    samples_.size);
  }

  plan_ = plan;
  slice_.iterator = iterator_for(plan, tracking_for(planes_));
  slice_.launch = fitting_launch(*backend_, plan, tracking_for(planes_), samples_.size);
  if (!goes_on) make_queues();
  if (!goes_on || unparks) interior_.reset();
  if (unparks) {
    std::swap(queue_, parked_);
    std::swap(queue_slots_, parked_slots_);
  }
  if (raised) parked_.count = 0;
}

void SampleField::shift(int right, int down) {
  const Samples shifted = spare_storage_.reserve(samples_.size, planes_, samples_.high_counts != nullptr);
  backend_->apply({ShiftSamples{samples(), shifted, right, down}}, samples_.size);
  set_aside();
  samples_ = shifted;
}

LaunchCounters SampleField::launch(WorkList list, Milliseconds budget) {
  // A quarter of the ring stays free, since a resumed pixel is written back before its old slot is.
  const auto room_in = [](const PixelQueue& queue) {
    return queue.capacity / 4 * 3 - std::min(queue.count, queue.capacity / 4 * 3);
  };
  assert(plan_ && list.to_resume <= queue_.count);
  list.samples = samples_;
  list.queue = queue_;
  list.queue.room = list.to_resume > 0 ? list.to_resume : room_in(queue_);
  list.parked = parked_;
  list.parked.room = room_in(parked_);
  const bool many = (list.to_resume > 0 ? list.to_resume : list.pass.lattice().area()) >= few_pixels;
  list.thin_quota = many ? std::min(list.quota, few_steps(plan_->type)) : list.quota;
  slice_.classic = suits_classic(*plan_, list) ? plan_->options.classic : std::nullopt;
  slice_.list = list;
  slice_.budget = budget;
  const SliceReport report = backend_->iterate(slice_);

  const std::uint32_t taken = std::min(report.counters.taken, list.to_resume);
  queue_.head += taken;
  queue_.count += std::min(report.counters.queued, list.queue.room) - taken;
  parked_.count += std::min(report.counters.parked, list.parked.room);
  assert(queue_.count <= queue_.capacity && parked_.count <= parked_.capacity);
  if (list.to_resume > 0) interior_.note_resumed(report.time);
  kernel_time_ += report.time;
  return report.counters;
}

std::optional<Pass> SampleField::start(Pass pass, Milliseconds budget) {
  pass.fresh = blank_ && pass.stride == 1 && pass.rect == whole().rect;
  if (pass.fresh) blank_ = false;
  samples();
  const LaunchCounters counters =
      launch({.pass = pass, .quota = static_cast<std::uint32_t>(slice_.launch.repack_after)}, budget);
  if (counters.first_row_left == LaunchCounters::no_row) return std::nullopt;
  const int rows_done = static_cast<int>(counters.first_row_left) - pass.rect.y;
  pass.rect.y += rows_done;
  pass.rect.height -= rows_done;
  return pass;
}

void SampleField::resume(Milliseconds budget, bool to_the_end) {
  if (interior_.is_due(slice_.iterator)) {
    kernel_time_ += interior_.probe(slice_.iterator, {.samples = samples_, .queue = queue_}, budget);
    return;
  }
  const int quota =
      to_the_end && queue_.count < few_pixels ? std::numeric_limits<int>::max() : slice_.launch.repack_after;
  launch({.to_resume = std::min(queue_.count, queue_.capacity - queue_.count),
          .quota = static_cast<std::uint32_t>(quota)},
         budget);
}

void SampleField::complete(const Progress& progress) {
  const auto area = static_cast<double>(samples_.size.area());
  double done = 0;
  for (std::optional<Pass> rest = whole(); rest || has_queued();) {
    const double unfinished = (rest ? static_cast<double>(rest->rect.size().area()) : 0) + queue_.count;
    done = std::max(done, 1 - unfinished / area);
    progress.report("pixels", done);
    if (rest && !is_crowded()) {
      rest = start(*rest, plan_->options.classic ? classic_slice : unattended_slice);
    } else {
      resume(unattended_slice, !rest);
    }
  }
}

const Samples& SampleField::samples() {
  if (std::exchange(blank_, false)) backend_->apply({ClearSamples{samples_}}, samples_.size);
  return samples_;
}

std::vector<BriefSample> SampleField::gather(Rect rect, int stride) {
  const Size lattice = Pass{rect, stride}.lattice();
  BriefSample* const out = gathered_.reserve(lattice.area());
  backend_->apply({GatherSamples{samples(), rect.x, rect.y, stride, lattice, out}}, lattice);
  return downloaded(*backend_, out, lattice.area());
}

}  // namespace mandelscope
