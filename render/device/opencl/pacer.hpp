#pragma once

#include <cstdint>

#include "render/time.hpp"

namespace mandelscope::opencl {

/// The work of one launch: what it may do, or what it did.
struct Workload {
  std::uint32_t ticks;  ///< Of its WorkClock. Once they are spent, no more pixels begin.
  std::uint32_t steps;  ///< The most of any one pixel. A few slow ones hardly move the clock.
  std::int64_t pixels;  ///< Even a thread that begins too late takes some time.
};

/// Sizes one kernel's launches by how long the earlier ones took, since its threads can read no clock. It
/// starts at the speed of a slow device.
class Pacer {
 public:
  /// A launch cannot be cut short, and the same GPU may draw the desktop. So no budget counts as more.
  static constexpr Milliseconds longest_budget{8};

  /// `resident_threads` run side by side at most. Too high a figure only makes launches shorter.
  explicit Pacer(int resident_threads) : resident_threads_(resident_threads) {}

  Workload allowance(Milliseconds budget) const;
  void observe(Milliseconds budget, const Workload& done, Milliseconds time);

 private:
  int resident_threads_;
  // Each is for one millisecond.
  double ticks_ = 1024;
  double steps_ = 256;
  double pixels_ = 4096;
};

}  // namespace mandelscope::opencl
