#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "render/engine/core/interior_search.hpp"
#include "render/engine/core/plan.hpp"
#include "render/engine/core/sample_storage.hpp"
#include "render/progress.hpp"

namespace mandelscope {

/// Whether a field keeps the state of pixels that run out of iterations, for a higher limit.
enum class Parking { off, on };

/// What the window keeps.
inline Planes live_planes(const Colouring& colouring) {
  return planes_for(colouring) | Planes{.fraction = true, .work = true};
}

/// A rectangle of samples in a back end's memory, with the pixels that are still under way.
class SampleField {
 public:
  /// Neither the ring of pixels under way nor that of parked ones takes more than `most_queue_bytes`.
  explicit SampleField(Backend& backend, std::int64_t most_queue_bytes = std::int64_t{256} << 20);

  /// Makes every sample unstarted. The limit decides whether counts take 64 bits.
  void reset(Size size, Planes planes, std::int64_t limit, Parking parking = Parking::off);
  /// Says how to iterate. Finished samples stay; a higher limit reopens those that ran out. Pixels under way
  /// go on if only the limit or the grid's origin has changed, and else start again.
  void follow(const RenderPlan& plan);
  /// Leaves the samples where they are, until the next `set_aside` or `shift`. `reset` must come next.
  void set_aside() { std::swap(storage_, spare_storage_); }
  /// Moves a copy of the samples with a drag, and sets the old ones aside. `follow` must come next.
  void shift(int right, int down);
  bool can_count_to(std::int64_t limit) const;

  /// Starts the pass's unstarted pixels. Returns what is left of it when time or room has run out.
  std::optional<Pass> start(Pass pass, Milliseconds budget);
  /// Goes on with the pixels that have waited longest. With `to_the_end` none gives way to another.
  void resume(Milliseconds budget, bool to_the_end);
  /// Looks for attracting cycles among the pixels under way at once, where `resume` would bide its time.
  void probe_queued(int steps) {
    interior_.probe_all(slice_.iterator, {.samples = samples_, .queue = queue_}, steps);
  }
  /// Finishes every pixel, in short launches.
  void complete(const Progress& progress = {});

  Pass whole() const { return {{0, 0, samples_.size.width, samples_.size.height}}; }
  bool has_queued() const { return queue_.count > 0; }
  /// Whether `start` has to wait for `resume` to make room.
  bool is_crowded() const { return queue_.count > queue_.capacity / 2; }

  Planes planes() const { return planes_; }
  const Samples& samples();
  /// Every `stride`-th sample of a rectangle, row by row.
  std::vector<BriefSample> gather(Rect rect, int stride);

  /// Since `reset`.
  Milliseconds kernel_time() const { return kernel_time_; }

 private:
  void make_queues();
  LaunchCounters launch(WorkList list, Milliseconds budget);

  Backend* backend_;
  std::int64_t most_queue_bytes_;
  SampleStorage storage_, spare_storage_;
  Buffer<std::byte> queue_slots_, parked_slots_;
  Buffer<BriefSample> gathered_;
  InteriorSearch interior_;
  Samples samples_;
  Planes planes_;
  bool parks_ = false;
  bool blank_ = true;  ///< Not even marks have been written.
  PixelQueue queue_, parked_;
  std::optional<RenderPlan> plan_;
  Slice slice_{};
  Milliseconds kernel_time_{};
};

}  // namespace mandelscope
