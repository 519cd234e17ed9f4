#pragma once

#include <limits>

#include "render/numbers/complex.hpp"

#ifdef MANDELSCOPE_OPENCL_KERNEL
#include "render/numbers/soft_double.hpp"
#endif

namespace mandelscope {

/// Kernels of floats compute the tail in doubles too, and an OpenCL device may have none. NVIDIA's all have.
#if defined(MANDELSCOPE_OPENCL_KERNEL) && !defined(__NVPTX__)
using TailReal = SoftDouble;
#else
using TailReal = double;
#endif

/// A value of a long orbit, from which the next few can be computed again in doubles.
struct alignas(16) Waypoint {
  Complex<TailReal> mantissa;
  int exponent;
  int length;  ///< The steps to waypoint `next`. 0 marks the orbit's end.
  int next;
};

/// Only the head of a long orbit is stored value by value, and only the start of each fine stage of its
/// table. Pixels seldom need more, since they rebase to the start. One that does goes on from waypoints.
struct OrbitTail {
  static constexpr int none = std::numeric_limits<int>::max();

  DevicePointer<const Waypoint> waypoints = nullptr;
  Complex<TailReal> c{0, 0};
  /// An index into the orbit that is this or more names a waypoint instead, counted from here.
  int first_index = none;

  /// Where one orbit's head ends. Each index from there on, for a run's length, has a waypoint of its own.
  struct Handover {
    int index = none;
    int waypoint = 0;
  };
  Handover of_zero;    ///< For the orbit of 0,
  Handover of_centre;  ///< and for that of a Julia set's centre.
};

}  // namespace mandelscope
