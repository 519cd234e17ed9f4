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
