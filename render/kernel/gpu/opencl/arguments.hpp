#pragma once

#include "render/kernel/gpu/launch_control.hpp"

// What the host and OpenCL's kernels agree on. Both compilers lay these out alike.
namespace mandelscope {

/// OpenCL has no clock, so a launch counts its work instead, and the host says how much fits the time. A tick
/// is `steps_per_tick` steps of a sampled thread. It is one thread in `sampling`, which spares the counter.
struct WorkClock : LaunchControl {
  static constexpr int sampling = 32;
  static constexpr int steps_per_tick = 16;
  static constexpr int steps_per_report = 512;

  std::uint32_t ticks_per_pixel = 0;  ///< For all that a pixel costs besides its steps.
  std::uint32_t ticks = 0;
  std::uint32_t most_steps = 0;  ///< That any one pixel took.
};

template <class Iterator>
struct IterationArguments {
  Iterator iterator;
  WorkList list;
  int pixels_per_thread;
  DevicePointer<WorkClock> clock;
};

template <class Functor>
struct OperationArguments {
  Functor functor;
  Size size;
};

/// How many buffers the arguments of one launch may point into, as entry.cl has it.
inline constexpr int most_buffers = 32;

}  // namespace mandelscope
