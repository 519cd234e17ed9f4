#pragma once

#include "render/kernel/gpu/opencl/arguments.hpp"

// All that start_pixels and resume_pixels need of OpenCL 1.2, by the names of cuda_shim.cuh. A block is a
// work-group, and a thread a work-item.

#define MANDELSCOPE_DEVICE inline

// Only a cast in C's style can change a pointer's address space.
using GlobalCounter = __attribute__((address_space(1))) std::uint32_t;

extern "C" {  // from entry.cl
int opencl_group_id(int dimension);
int opencl_local_id(int dimension);
int opencl_local_size(int dimension);
void opencl_barrier();
std::uint32_t opencl_atomic_add(GlobalCounter* counter, std::uint32_t amount);
void opencl_atomic_min(GlobalCounter* least, std::uint32_t value);
void opencl_atomic_max(GlobalCounter* most, std::uint32_t value);
}

namespace mandelscope {

inline int block_height() { return opencl_local_size(1); }
inline int block_threads() { return opencl_local_size(0) * block_height(); }
inline int block_column() { return opencl_group_id(0); }
inline int block_row() { return opencl_group_id(1); }
inline int column_in_block() { return opencl_local_id(0); }
inline int row_in_block() { return opencl_local_id(1); }
inline int thread_column() { return block_column() * opencl_local_size(0) + column_in_block(); }
inline int thread_row() { return block_row() * block_height() + row_in_block(); }
inline int thread_in_block() { return row_in_block() * opencl_local_size(0) + column_in_block(); }

using LaneMask = unsigned;
inline constexpr int lanes_per_warp = 32;
#ifdef __NVPTX__
inline LaneMask active_lanes() { return ptx_active_lanes(); }
#else
/// Without votes a warp always seems full, and only a pixel's quota sends it to the queue.
inline LaneMask active_lanes() { return 0xFFFFFFFF; }
#endif
inline int count_of(LaneMask lanes) { return __builtin_popcount(lanes); }
inline void wait_for_block() { opencl_barrier(); }

inline std::uint32_t atomic_add(std::uint32_t& counter, std::uint32_t amount) {
  return opencl_atomic_add((GlobalCounter*)&counter, amount);
}
inline void atomic_min(std::uint32_t& least, std::uint32_t value) {
  opencl_atomic_min((GlobalCounter*)&least, value);
}
inline std::uint32_t latest(const std::uint32_t& counter) { return *(const volatile GlobalCounter*)&counter; }
inline std::uint64_t cached(const std::uint64_t& constant) { return constant; }

inline std::uint64_t launch_clock(const LaunchControl* control) {
  return latest(static_cast<const WorkClock&>(*control).ticks);
}

inline void add_ticks(LaunchControl* control, std::uint32_t ticks) {
  if (thread_in_block() % WorkClock::sampling == 0)
    atomic_add(static_cast<WorkClock&>(*control).ticks, ticks);
}

/// A slow pixel reports as it goes, or the clock would stand still while every thread had one.
inline void note_steps(LaunchControl* control, std::uint32_t before, std::uint32_t now) {
  const std::uint32_t reports = now / WorkClock::steps_per_report - before / WorkClock::steps_per_report;
  if (reports > 0) add_ticks(control, reports * (WorkClock::steps_per_report / WorkClock::steps_per_tick));
}

inline void note_pixel(LaunchControl* control, std::uint32_t steps) {
  WorkClock& clock = static_cast<WorkClock&>(*control);
  if (steps > latest(clock.most_steps)) opencl_atomic_max((GlobalCounter*)&clock.most_steps, steps);
  add_ticks(control, clock.ticks_per_pixel + steps % WorkClock::steps_per_report / WorkClock::steps_per_tick);
}

}  // namespace mandelscope
