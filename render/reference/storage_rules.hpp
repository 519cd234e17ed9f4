#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "render/numbers/wide.hpp"

namespace mandelscope {

/// How an orbit is turned into what pixels read, and how much of it is kept in full.
struct StorageRules {
  double escape_radius = 4;
  int log2_epsilon = -24;  ///< Skips drop terms of this relative size, and replayed values may drift as far.
  bool skipping = true;    ///< Otherwise every entry is one exact step, for as long as z needs wide numbers.
  std::int64_t head_steps = 1 << 24;     ///< Past these, an orbit is stored by waypoints.
  std::int64_t stage_entries = 1 << 21;  ///< Past the head, a stage ends once it has so many entries.
  bool waits_out_stalls =
      true;  ///< While that is cheap. Otherwise even a short orbit ends as a long one may.

  void serialise(auto& serialiser) {
    serialiser(escape_radius, log2_epsilon, skipping, head_steps, stage_entries, waits_out_stalls);
  }
  bool operator==(const StorageRules&) const = default;
};

/// With 40 bytes each while they are collected, this bounds the only part of a reference that grows without
/// end.
inline constexpr std::int64_t most_waypoints = std::int64_t{1} << 27;

/// How far a pixel may be from Z without escaping, which matters only with an escape radius near 2.
inline double room_at(const Offset& z, double escape_radius) {
  return z.exponent < 0 ? 1 : std::max(escape_radius - std::sqrt(norm(narrow(z))), 0x1p-50);
}

}  // namespace mandelscope
