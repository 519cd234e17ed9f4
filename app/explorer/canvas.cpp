#include "app/explorer/canvas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "render/scene/framing.hpp"

namespace mandelscope {
namespace {

constexpr std::int64_t inset_iterations = 400;
constexpr int inset_samples = 4;
constexpr double inset_share = 0.4;          // of the budget, on top of it
constexpr int longest_retry_interval = 256;  // changes of the view, which is a few seconds of motion

/// Whether all that tells the two apart is how the same samples are coloured.
bool only_recoloured(RenderParams before, const RenderParams& after) {
  if (!needs_same_samples(before.scene.colouring, after.scene.colouring)) return false;
  before.scene.colouring = after.scene.colouring;
  before.overlay = after.overlay;
  if (before.scene.automatic_iterations) before.scene.iterations = after.scene.iterations;
  return before == after;
}

Picture picture_of(LiveView& view, Size size) {
  std::vector<Rgba8> pixels(static_cast<std::size_t>(size.area()));
  view.read(pixels);
  Picture picture{size, std::vector<std::uint8_t>(3 * pixels.size())};
  auto out = picture.rgb8.begin();
  for (const Rgba8 pixel : pixels) {
    *out++ = pixel.r;
    *out++ = pixel.g;
    *out++ = pixel.b;
  }
  return picture;
}

}  // namespace

Canvas::Canvas(Devices devices, Messages& messages, std::function<void()> wake)
    : devices_(std::move(devices)), messages_(messages), wake_(std::move(wake)) {
  assert(!devices_.chosen.empty() && devices_.cpu);
  try {
    open_backend();
  } catch (const DeviceError& failure) {
    fall_back_to_cpu(failure);
  }
}

bool Canvas::draw(const RenderParams& params, const RenderHints& hints, Milliseconds budget,
                  PresentTarget& screen) {
  bool needs_new_samples = false;
  const bool other_threads = on_cpu_ && params.threads != params_.threads;
  if (params != params_) needs_new_samples = !only_recoloured(std::exchange(params_, params), params);
  if (!needs_new_samples && !refusal_.empty()) return false;
  try {
    if (needs_new_samples && gpu_retry_is_due()) {
      screen.release_backend();
      on_cpu_ = false;
      open_backend();
    } else if (other_threads) {
      screen.release_backend();
      open_backend();
    }
    const bool painted = draw_view(hints, budget, screen);
    draw_inset(hints, budget * inset_share);
    refusal_.clear();
    if (!on_cpu_ && status_.whole && status_.settled) gpu_retry_.reset();
    return painted;
  } catch (const DeviceError& failure) {
    if (on_cpu_) {
      refuse(failure.what());
    } else {
      screen.release_backend();
      fall_back_to_cpu(failure);
    }
  } catch (const InputError& failure) {
    refuse(failure.what());
  } catch (const std::bad_alloc&) {
    refuse("There is not enough memory to draw this view.");
  }
  return false;
}

bool Canvas::draw_view(const RenderHints& hints, Milliseconds budget, PresentTarget& screen) {
  assert(params_.size.area() > 0);
  if (!view_) view_ = std::make_unique<LiveView>(*backend_, wake_);
  const Size size = params_.size;
  view_->show(params_.scene, size, params_.options);
  view_->set_overlay(params_.overlay);
  view_->focus_on(hints.cursor.value_or(PixelPoint{size.width / 2.0, size.height / 2.0}));
  if (hints.zoom_target) view_->head_for(hints.zoom_target->point, hints.zoom_target->log2_zoom);
  if (std::exchange(restart_, false)) view_->restart();
  if (std::exchange(cancel_, false)) view_->cancel();

  const bool painted = view_->advance(budget) || presented_ != size;
  // Reading a count waits for the device. Painting comes after it, and so runs beside the panels' layout.
  const auto& cursor = hints.cursor;
  count_ = cursor ? view_->count_at(static_cast<int>(cursor->x), static_cast<int>(cursor->y)) : std::nullopt;
  if (painted) {
    screen.present(*view_, *backend_, size);
    presented_ = size;
  }
  status_ = view_->status();
  return painted;
}

void Canvas::draw_inset(const RenderHints& hints, Milliseconds budget) {
  if (!hints.inset || params_.scene.fractal.julia) {
    inset_view_.reset();
    inset_picture_.reset();
    return;
  }
  if (!inset_view_) inset_view_ = std::make_unique<LiveView>(*backend_, wake_);

  const Size size = params_.size;
  const PixelPoint pixel = hints.cursor.value_or(PixelPoint{size.width / 2.0, size.height / 2.0});
  const Point point = point_at(params_.scene.view, size, pixel);
  const Scene scene = whole_set(
      {.view = {.mirrored = params_.scene.view.mirrored},
       .fractal = {Point{point.re.rounded(17), point.im.rounded(17)}, params_.scene.fractal.formula},
       .iterations = inset_iterations,
       .automatic_iterations = false,
       .colouring = params_.scene.colouring,
       .samples = inset_samples},
      *hints.inset);
  inset_view_->show(scene, *hints.inset);
  if (inset_view_->advance(budget)) {
    inset_picture_ = std::make_shared<const Picture>(picture_of(*inset_view_, *hints.inset));
  }
}

void Canvas::open_backend() {
  drop_views();
  backend_ = on_cpu_ && params_.threads > 0
                 ? find_devices({.backend = BackendKind::cpu, .threads = params_.threads}).cpu()
                 : device_in_use()();
  backend_->never_wait_for_compiler();
  info_ = backend_->info();
  on_cpu_ = on_cpu_ || !info_.is_gpu;
}

void Canvas::fall_back_to_cpu(const DeviceError& failure) {
  assert(!on_cpu_);
  if (dynamic_cast<const OutOfMemory*>(&failure) == nullptr) {
    messages_.warn(fmt::format("The GPU failed ({}). Going on with the CPU.", failure.what()));
    devices_.chosen = {devices_.cpu};
    gpu_retry_.reset();
  } else {
    if (!gpu_retry_) {
      messages_.warn(fmt::format(
          "The GPU is short of memory ({}). The CPU draws this view, and the GPU will be tried again.",
          failure.what()));
    }
    const int interval = gpu_retry_ ? std::min(2 * gpu_retry_->interval, longest_retry_interval) : 1;
    gpu_retry_ = {interval, interval, params_.size.area()};
  }
  refusal_.clear();
  on_cpu_ = true;
  open_backend();
}

/// Counts one change of the view.
bool Canvas::gpu_retry_is_due() {
  return on_cpu_ && gpu_retry_ &&
         (--gpu_retry_->changes_left <= 0 || params_.size.area() < gpu_retry_->pixels);
}

void Canvas::refuse(const std::string& reason) {
  if (reason != refusal_) messages_.error(reason);
  drop_views();
  refusal_ = reason;
  status_.settled = true;
}

// A view that has thrown may have been left half changed.
void Canvas::drop_views() {
  inset_view_.reset();
  view_.reset();
  presented_.reset();
  count_.reset();
  status_ = {};
}

std::optional<ScreenTone> Canvas::tone() const {
  if (!status_.whole) return std::nullopt;
  return ScreenTone{status_.tone, params_.size, params_.scene.view, params_.scene.fractal};
}

bool Canvas::unfinished() const {
  if (!refusal_.empty()) return false;
  return restart_ || cancel_ || !status_.settled || (inset_view_ && !inset_view_->status().settled);
}

Picture Canvas::picture() {
  if (presented_ != params_.size) throw InputError("There is no picture of this view.");
  return picture_of(*view_, params_.size);
}

}  // namespace mandelscope
