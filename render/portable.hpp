#pragma once

// Marks code that is compiled for both the CPU and the GPU.
#ifdef __CUDACC__
#define MANDELSCOPE_PORTABLE __host__ __device__ __forceinline__
#else
#define MANDELSCOPE_PORTABLE inline
#endif

// Unrolls the loop that follows, whose length is a constant of at most 32.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define MANDELSCOPE_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define MANDELSCOPE_UNROLL
#else
#define MANDELSCOPE_UNROLL _Pragma("GCC unroll 32")
#endif

#ifdef MANDELSCOPE_OPENCL_KERNEL
#include "render/kernel/gpu/opencl/global_pointer.hpp"
#endif

namespace mandelscope {

/// A member that points into a back end's memory. render/device/opencl/addresses.hpp must list each one.
#ifdef MANDELSCOPE_OPENCL_KERNEL
template <class Value>
using DevicePointer = GlobalPointer<Value>;
#else
template <class Value>
using DevicePointer = Value*;
#endif

#if defined(__NVPTX__) && !defined(__CUDA_ARCH__)
/// OpenCL has no votes of its own, but its modules for NVIDIA's driver may use the card's.
inline unsigned ptx_active_lanes() {
  unsigned lanes = 0;
  asm volatile("activemask.b32 %0;" : "=r"(lanes));
  return lanes;
}
#endif

/// Whether `condition` holds here and in every thread that runs in step with this one. A warp that takes
/// one of two equivalent paths together does not pay for both.
MANDELSCOPE_PORTABLE bool in_all_lanes(bool condition) {
#ifdef __CUDA_ARCH__
  return __all_sync(__activemask(), condition) != 0;
#elif defined(__NVPTX__)
  return __nvvm_vote_all_sync(ptx_active_lanes(), condition);
#else
  return condition;
#endif
}

/// Reads memory that no thread writes during this launch.
template <class Value>
MANDELSCOPE_PORTABLE Value read_only(const Value* address) {
#ifdef __CUDA_ARCH__
  __builtin_assume(__isGlobal(address));
#endif
  return *address;
}

}  // namespace mandelscope
