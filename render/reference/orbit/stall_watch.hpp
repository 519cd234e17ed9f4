#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "render/reference/orbit/orbit_request.hpp"

namespace mandelscope {

/// Notices an orbit that stays in a minibrot whose nucleus is a little out of sight. It would run to the
/// limit, where one period of it serves pixels that have some bits to spare.
class StallWatch {
 public:
  /// Takes how far away the nucleus is whose period is this step's number.
  bool has_stalled(const OrbitRequest& request, std::int64_t step, double log2_to_nucleus) {
    if (log2_to_nucleus < log2_nearest_ - 1) {
      log2_nearest_ = log2_to_nucleus;
      last_step_ = last_step_for(request, step);
    }
    return step >= last_step_;
  }

  double log2_nearest() const { return log2_nearest_; }

 private:
  static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

  std::int64_t last_step_for(const OrbitRequest& request, std::int64_t period) const {
    constexpr double most_lost_bits = 16;
    constexpr double log2_widest_span = 32;  // pixels; doubles then keep 1/64 of one, with 15 bits to spare
    if (request.patience == OrbitRequest::Patience::endless ||
        log2_nearest_ >
            std::min(request.log2_radius + most_lost_bits, request.log2_pixel + log2_widest_span)) {
      return never;
    }
    // A nearer nucleus is usually that of a bulb, with a small multiple of the period.
    const std::int64_t wait = 8 * period;
    if (request.patience == OrbitRequest::Patience::none) return wait;
    // No skip is longer than the orbit, so a short one would only move the work to the pixels.
    constexpr std::int64_t shortest_period = 4096;
    constexpr std::int64_t cheap_step_bits = 1 << 30;  // under half a second
    return period < shortest_period ? never : std::max(wait, cheap_step_bits / request.bits());
  }

  double log2_nearest_ = std::numeric_limits<double>::infinity();
  std::int64_t last_step_ = never;
};

}  // namespace mandelscope
