#pragma once

#include <cstdint>

#include "render/kernel/extent.hpp"
#include "render/kernel/planes.hpp"

namespace mandelscope {

/// What stands in place of a count for a pixel that has not escaped.
namespace mark {
inline constexpr int inside = -1;     ///< Shown never to escape.
inline constexpr int exhausted = -2;  ///< Ran out of iterations.
inline constexpr int parked = -3;     ///< The same, and its state is kept for a higher limit.
inline constexpr int queued = -4;     ///< Under way.
inline constexpr int unstarted = -5;
}  // namespace mark

MANDELSCOPE_PORTABLE bool is_finished(std::int64_t count) { return count >= mark::parked; }

MANDELSCOPE_PORTABLE bool is_written(Written written, std::int64_t count) {
  if (written == Written::once_started) return count != mark::unstarted;
  return written == Written::once_escaped ? count >= 0 : count < 0 && is_finished(count);
}

/// What is known of one pixel.
struct Sample : PerPlane<AsValue> {
  std::int64_t count = mark::unstarted;  ///< Or a mark.
};

/// The parts of a sample that the host judges a picture by. Thousands are copied to it in every frame.
struct BriefSample {
  std::int64_t count;
  float fraction;
  std::uint32_t work;
  Complex<float> distance;
};

/// Writes a sample to place `i` of those planes that are not null.
MANDELSCOPE_PORTABLE void store_planes(const PerPlane<AsPointer>& planes, std::int64_t i,
                                       const Sample& sample) {
  for_each_plane(
      [i](Written /*written*/, auto plane, auto value) {
        if (plane != nullptr) plane[i] = value;
      },
      planes, sample);
}

/// A view of a rectangle's samples, one plane for each part. Planes that nobody needs are null, since at
/// low limits the stores cost as much as the iteration.
struct Samples : PerPlane<AsPointer> {
  Size size;
  DevicePointer<std::int32_t> counts = nullptr;
  DevicePointer<std::int32_t> high_counts = nullptr;  ///< The upper halves, for limits from 2^31.

  MANDELSCOPE_PORTABLE std::int64_t count(std::int64_t i) const {
    if (high_counts == nullptr) return counts[i];
    return high_counts[i] * (std::int64_t{1} << 32) + static_cast<std::uint32_t>(counts[i]);
  }

  MANDELSCOPE_PORTABLE void set_count(std::int64_t i, std::int64_t value) const {
    counts[i] = static_cast<std::int32_t>(value);
    if (high_counts != nullptr) high_counts[i] = static_cast<std::int32_t>(value >> 32);
  }

  /// Only the parts that the pixel has written are read.
  MANDELSCOPE_PORTABLE Sample at(std::int64_t i) const {
    Sample sample{{}, count(i)};
    for_each_plane(
        [i, count = sample.count](Written written, auto plane, auto& value) {
          if (plane != nullptr && is_written(written, count)) value = plane[i];
        },
        *this, sample);
    return sample;
  }

  MANDELSCOPE_PORTABLE void set(std::int64_t i, const Sample& sample) const {
    set_count(i, sample.count);
    store_planes(*this, i, sample);
  }
};

}  // namespace mandelscope
