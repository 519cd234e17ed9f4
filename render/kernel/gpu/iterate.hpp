#pragma once

#include <algorithm>
#include <cstring>

#include "render/kernel/gpu/launch_control.hpp"

// The bodies of the iteration kernels. A shim for the GPU interface comes before this file.
namespace mandelscope {

MANDELSCOPE_DEVICE bool is_late(const LaunchControl* control) {
  return launch_clock(control) > cached(control->deadline);
}

struct DeviceAtomics {
  // The compiler makes this one addition a warp, so a warp's pixels stay neighbours in the queue.
  static MANDELSCOPE_DEVICE std::uint32_t claim(std::uint32_t& counter) { return atomic_add(counter, 1); }

  static MANDELSCOPE_DEVICE void lower(std::uint32_t& least, int value) {
    if (static_cast<std::uint32_t>(value) < latest(least))
      atomic_min(least, static_cast<std::uint32_t>(value));
  }
};

/// Whether a thread should leave its pixels, from `row` on, to a later launch. A pass's first row is never
/// late, so that every launch gets somewhere, even one that begins after its deadline.
MANDELSCOPE_DEVICE bool starts_late(const WorkList& list, int row, const LaunchControl* control) {
  return row != list.pass.rect.y && is_late(control);
}

/// Leaves a thread's remaining pixels to a later launch.
MANDELSCOPE_DEVICE void leave_unstarted(const WorkList& list, int column, int row, int row_step, int end_row,
                                        LaunchControl* control) {
  if (row >= end_row) return;
  DeviceAtomics::lower(control->counters.first_row_left, row);
  for (; list.pass.fresh && row < end_row; row += row_step) {
    list.samples.set_count(list.samples.size.index(column, row), mark::unstarted);
  }
}

/// Whether the pixels that are still running would do better in a fuller warp.
MANDELSCOPE_DEVICE bool is_thin() {
  return 8 * count_of(active_lanes()) < 5 * std::min(block_threads(), int{lanes_per_warp});
}

/// Iterates until the pixel is finished, its quota is spent or the slice's time is up.
template <int run, class Iterator>
MANDELSCOPE_DEVICE PixelStatus drive(const Iterator& iterator, typename Iterator::State& state,
                                     const typename Iterator::Constant& c, const WorkList& list,
                                     LaunchControl* control, std::uint32_t& work) {
  for (;;) {
    const std::uint32_t before = work;
    const PixelStatus status = iterator.template advance<run>(state, c, Iterator::round_length(state), work);
    note_steps(control, before, work);
    if (status != PixelStatus::running) return status;
    if (work >= list.thin_quota && (work >= list.quota || is_thin())) return status;
    if ((work ^ before) >= Iterator::steps_between_clocks && is_late(control)) return status;
  }
}

MANDELSCOPE_DEVICE bool is_queue_full(const WorkList& list, const LaunchControl* control) {
  return latest(control->counters.queued) >= list.queue.room;
}

/// Starts a pass's pixels. A block covers its own shape `pixels_per_thread` times over, downwards.
/// A launch that is not `watched` is known to be short, and spares its threads a look at the clock.
template <class Iterator, int run>
MANDELSCOPE_DEVICE void start_pixels(const Iterator& iterator, const WorkList& list, int pixels_per_thread,
                                     bool watched, LaunchControl* control) {
  const Pass& pass = list.pass;
  const int column = pass.rect.x + thread_column() * pass.stride;
  if (column >= pass.rect.x + pass.rect.width) return;
  const int row_step = block_height() * pass.stride;
  int row = pass.rect.y + block_row() * pixels_per_thread * row_step + row_in_block() * pass.stride;
  const int end_row = std::min(row + pixels_per_thread * row_step, pass.rect.y + pass.rect.height);

  bool late = watched && (starts_late(list, row, control) ||
                          (iterator.escape.limit >= list.quota && is_queue_full(list, control)));
  for (; row < end_row && !late; row += row_step) {
    const std::int64_t index = list.samples.size.index(column, row);
    if (!pass.fresh && list.samples.count(index) != mark::unstarted) continue;
    PendingPixel<Iterator> pending;
    memset(static_cast<void*>(&pending), 0, sizeof pending);  // its padding too goes into the queue
    pending.point = iterator.mapping.grid.point(column, row);
    const auto c = iterator.constant(pending.point);
    std::uint32_t work = 0;
    PixelStatus status = iterator.begin(pending.state, pending.point, c, work);
    if (status == PixelStatus::running) status = drive<run>(iterator, pending.state, c, list, control, work);
    list.settle<DeviceAtomics>(iterator, pending, c, status, index, work, control->counters);
    note_pixel(control, work);
    late = status == PixelStatus::running && is_late(control);
  }
  leave_unstarted(list, column, row, row_step, end_row, control);
}

/// Goes on with queued pixels. Blocks draw tickets, so those taken before time is up are the queue's first.
/// The block's threads share `first`.
template <class Iterator, int run>
MANDELSCOPE_DEVICE void resume_pixels(const Iterator& iterator, const WorkList& list, LaunchControl* control,
                                      std::uint32_t& first) {
  if (column_in_block() == 0) {
    first = block_column() > 0 && is_late(control) ? list.to_resume
                                                   : atomic_add(control->counters.taken, block_threads());
  }
  wait_for_block();
  const std::uint32_t place = first + column_in_block();
  if (place >= list.to_resume) return;
  PendingPixel<Iterator> pending = list.queue.at<Iterator>(place);
  const std::int64_t index = list.index_of(iterator.mapping.grid, pending.point);
  if (index < 0) return;
  const auto c = iterator.constant(pending.point);
  std::uint32_t work = 0;
  const PixelStatus status = drive<run>(iterator, pending.state, c, list, control, work);
  list.settle<DeviceAtomics>(iterator, pending, c, status, index, work, control->counters);
  note_pixel(control, work);
}

}  // namespace mandelscope
