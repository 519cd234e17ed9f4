#pragma once

#include <cstddef>

#include "render/kernel/grid.hpp"
#include "render/kernel/iterate/tracker.hpp"
#include "render/kernel/retrace/retracing.hpp"
#include "render/kernel/samples.hpp"

namespace mandelscope {

/// A pixel under way.
template <class Iterator>
struct PendingPixel {
  typename Iterator::State state;
  GridPoint point;
};

/// nvcc would store a struct that has padding one byte at a time.
template <class Value>
MANDELSCOPE_PORTABLE void copy_in_words(Value& to, const Value& from) {
#ifdef __CUDA_ARCH__
  struct alignas(Value) Words {
    std::uint64_t of[sizeof(Value) / 8];
  } words;
  static_assert(sizeof words == sizeof from);
  memcpy(&words, &from, sizeof words);
  reinterpret_cast<Words&>(to) = words;
#else
  to = from;
#endif
}

/// A ring of pending pixels, packed together so that warps stay full.
struct PixelQueue {
  DevicePointer<std::byte> slots = nullptr;
  std::uint32_t capacity = 0;  ///< A power of two, or 0.
  std::uint32_t head = 0;
  std::uint32_t count = 0;
  std::uint32_t room = 0;  ///< How many this launch may add.

  /// The pixel so many places after the head.
  template <class Iterator>
  MANDELSCOPE_PORTABLE PendingPixel<Iterator>& at(std::uint32_t place) const {
    return reinterpret_cast<PendingPixel<Iterator>*>(&slots[0])[(head + place) & (capacity - 1)];
  }
};

/// What the threads of one launch count together.
struct LaunchCounters {
  static constexpr std::uint32_t no_row = 0xFFFFFFFF;

  std::uint32_t taken = 0;  ///< From the queue's head. This and the next two may overshoot.
  std::uint32_t queued = 0;
  std::uint32_t parked = 0;
  std::uint32_t first_row_left = no_row;  ///< No pixel above this row of the samples stayed unstarted.
};

/// The pixels that one launch is to start: every `stride`-th of a rectangle of the samples.
struct Pass {
  Rect rect;
  int stride = 1;
  bool fresh = false;  ///< The samples hold nothing yet, not even marks, so every one must be written.

  MANDELSCOPE_PORTABLE Size lattice() const {
    return {(rect.width + stride - 1) / stride, (rect.height + stride - 1) / stride};
  }
};

/// Where a launch finds its pixels and leaves them.
struct WorkList {
  Samples samples;
  PixelQueue queue;
  PixelQueue parked;
  Pass pass;
  std::uint32_t to_resume = 0;   ///< If not 0, the launch takes so many from the queue, and `pass` is unused.
  std::uint32_t quota = 0;       ///< Steps after which a pixel goes to the back of the queue.
  std::uint32_t thin_quota = 0;  ///< The same, in a warp that has lost three eighths of its lanes.

  /// The index of a resumed pixel's sample; negative if a drag has carried it away or finished it since.
  MANDELSCOPE_PORTABLE std::int64_t index_of(const Grid& grid, GridPoint point) const {
    const int x = (point.x - grid.origin.x) / grid.step;
    const int y = (point.y - grid.origin.y) / grid.step;
    if (!samples.size.holds(x, y) || samples.count(samples.size.index(x, y)) != mark::queued) return -1;
    return samples.size.index(x, y);
  }

  /// Records where a pixel stands. `Atomics` changes the counters in the back end's own way.
  template <class Atomics, class Iterator>
  MANDELSCOPE_PORTABLE void settle(const Iterator& iterator, PendingPixel<Iterator>& pending,
                                   const typename Iterator::Constant& c, PixelStatus status,
                                   std::int64_t index, std::uint32_t work, LaunchCounters& counters) const {
    std::int64_t count = mark::inside;
    if (status == PixelStatus::escaping) {
      const auto w = iterator.finish(pending.state, c, work);
      count = pending.state.count;
      record(pending.state.orbit, iterator.escape, w, samples, index);
      if constexpr (is_retracing<Iterator>) {
        if (samples.statistics != nullptr)
          samples.statistics[index] = iterator.statistics(pending.state, c, w, samples.fraction[index]);
      }
    }
    // Past the limit a reference orbit may have ended, so what a pixel does there proves nothing.
    if (status == PixelStatus::exhausted || pending.state.count > iterator.escape.limit) {
      count = parked.room > 0 && keep(parked, pending, Atomics::claim(counters.parked)) ? mark::parked
                                                                                        : mark::exhausted;
    } else if (status == PixelStatus::running) {
      count = keep(queue, pending, Atomics::claim(counters.queued)) ? mark::queued : mark::unstarted;
      if (count == mark::unstarted)
        Atomics::lower(counters.first_row_left, static_cast<int>(index / samples.size.width));
    }
    if (is_written(Written::once_inside, count)) record_cycle(iterator, c, index);
    samples.set_count(index, count);
    if (samples.work != nullptr) samples.work[index] = work + (to_resume > 0 ? samples.work[index] : 0);
  }

  template <class Iterator>
  MANDELSCOPE_PORTABLE void record_cycle([[maybe_unused]] const Iterator& iterator,
                                         [[maybe_unused]] const typename Iterator::Constant& c,
                                         [[maybe_unused]] std::int64_t index) const {
    if constexpr (is_retracing<Iterator>) {
      if (samples.cycle != nullptr) samples.cycle[index] = iterator.cycle(c);
    }
  }

 private:
  template <class Iterator>
  static MANDELSCOPE_PORTABLE bool keep(const PixelQueue& in, const PendingPixel<Iterator>& pending,
                                        std::uint32_t place) {
    if (place >= in.room) return false;
    copy_in_words(in.at<Iterator>(in.count + place), pending);
    return true;
  }
};

}  // namespace mandelscope
