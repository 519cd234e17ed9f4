#pragma once

#include "render/numbers/complex.hpp"

// What a colouring wants to know of orbits, beyond their counts and distances.
namespace mandelscope {

inline constexpr int max_layers = 4;

/// What picks a pixel's place in a palette. All after `distance` are statistics of the orbit's last steps.
enum class Source { count, distance, angle, stripes, triangle, trap_point, trap_cross, trap_circle };

MANDELSCOPE_PORTABLE bool is_statistic(Source source) { return source > Source::distance; }

/// What colours the inside of the set. All but `flat` come from the attracting cycle.
enum class Interior { flat, period, distance, angle };

/// One layer's source, with those of its controls that it reads. The others are 0.
struct Statistic {
  Source source = Source::count;
  int memory = 0;  ///< Steps.
  int density = 0;
  float centre_re = 0, centre_im = 0;
  float radius = 0;

  bool operator==(const Statistic&) const = default;
};

struct OrbitQueries {
  Statistic statistics[max_layers];  // NOLINT(modernize-avoid-c-arrays): std::array's members are not
                                     // device code
  Interior interior = Interior::flat;

  bool operator==(const OrbitQueries&) const = default;
};

/// A number for each layer.
struct alignas(16) LayerValues {
  float of[max_layers];  // NOLINT(modernize-avoid-c-arrays): as above

  /// `of[layer]`. An index that is not a constant would move all four out of a card's registers.
  MANDELSCOPE_PORTABLE float at(int layer) const {
    return layer < 2 ? (layer == 0 ? of[0] : of[1]) : (layer == 2 ? of[2] : of[3]);
  }
};

/// The attracting cycle of a pixel inside the set.
struct alignas(16) Cycle {
  Complex<float> multiplier{0, 0};
  int period = 0;      ///< 0 if none was found.
  float distance = 0;  ///< To the edge, in pixels. It is found only for Interior::distance.
};

}  // namespace mandelscope
