#pragma once

#include <cstdint>

// All that the kernels' bodies in this folder need of CUDA. Include it before them. Another GPU interface
// gets another file with these same names.

#define MANDELSCOPE_DEVICE __device__ __forceinline__
#define MANDELSCOPE_DEVICE_CALL __device__ __noinline__

namespace mandelscope {

struct LaunchControl;

// Places in the launch. Rows past the 65,535 that a grid may have in y go on in z.
MANDELSCOPE_DEVICE int block_height() { return static_cast<int>(blockDim.y); }
MANDELSCOPE_DEVICE int block_threads() { return static_cast<int>(blockDim.x * blockDim.y); }
MANDELSCOPE_DEVICE int block_column() { return static_cast<int>(blockIdx.x); }
MANDELSCOPE_DEVICE int block_row() { return static_cast<int>(blockIdx.z * gridDim.y + blockIdx.y); }
MANDELSCOPE_DEVICE int column_in_block() { return static_cast<int>(threadIdx.x); }
MANDELSCOPE_DEVICE int row_in_block() { return static_cast<int>(threadIdx.y); }
MANDELSCOPE_DEVICE int thread_column() { return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); }
MANDELSCOPE_DEVICE int thread_row() { return block_row() * block_height() + row_in_block(); }

// Votes and barriers. A lane is one of the threads that run in step, in a warp.
using LaneMask = unsigned;
inline constexpr int lanes_per_warp = 32;
inline constexpr LaneMask all_lanes = 0xFFFFFFFF;
MANDELSCOPE_DEVICE int thread_in_block() { return static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x); }
MANDELSCOPE_DEVICE int lane_index() { return thread_in_block() % lanes_per_warp; }
MANDELSCOPE_DEVICE LaneMask active_lanes() { return __activemask(); }
/// Every lane must call this.
MANDELSCOPE_DEVICE LaneMask lanes_where(bool condition) { return __ballot_sync(all_lanes, condition); }
/// How many of `lanes` come before this one.
MANDELSCOPE_DEVICE int rank_among(LaneMask lanes) { return __popc(lanes & ((1U << lane_index()) - 1)); }
MANDELSCOPE_DEVICE int count_of(LaneMask lanes) { return __popc(lanes); }
MANDELSCOPE_DEVICE void wait_for(LaneMask lanes) { __syncwarp(lanes); }
MANDELSCOPE_DEVICE void wait_for_block() { __syncthreads(); }

// Memory that all threads of the launch share.
MANDELSCOPE_DEVICE std::uint32_t atomic_add(std::uint32_t& counter, std::uint32_t amount) {
  return atomicAdd(&counter, amount);
}
/// Adds 1 for the whole warp, and gives every lane the value before that. Every lane must call this.
MANDELSCOPE_DEVICE std::uint32_t warp_ticket(std::uint32_t& counter) {
  return __shfl_sync(all_lanes, lane_index() == 0 ? atomicInc(&counter, 0xFFFFFFFF) : 0, 0);
}
MANDELSCOPE_DEVICE void atomic_min(std::uint32_t& least, std::uint32_t value) { atomicMin(&least, value); }
MANDELSCOPE_DEVICE std::uint32_t latest(const std::uint32_t& counter) {
  return *static_cast<const volatile std::uint32_t*>(&counter);
}
MANDELSCOPE_DEVICE std::uint64_t cached(const std::uint64_t& constant) { return __ldg(&constant); }

/// The end of the mantissa. Comparing these costs the double units nothing.
MANDELSCOPE_DEVICE int low_bits(double x) { return __double2loint(x); }

/// The card's own clock.
MANDELSCOPE_DEVICE std::uint64_t nanoseconds() {
  std::uint64_t now = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

/// What a launch's deadline is measured on.
MANDELSCOPE_DEVICE std::uint64_t launch_clock(const LaunchControl* /*control*/) { return nanoseconds(); }
// These hear of a pixel's steps in this launch: after each round, and at its end. Only an interface without a
// clock needs them.
MANDELSCOPE_DEVICE void note_steps(LaunchControl* /*control*/, std::uint32_t /*before*/,
                                   std::uint32_t /*now*/) {}
MANDELSCOPE_DEVICE void note_pixel(LaunchControl* /*control*/, std::uint32_t /*steps*/) {}

}  // namespace mandelscope
