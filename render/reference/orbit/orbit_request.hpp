#pragma once

#include <algorithm>
#include <cmath>

#include "render/formula/fractal.hpp"

namespace mandelscope {

struct OrbitRequest {
  /// Rounding stays this many bits below a pixel, measured back at the start.
  static constexpr int guard_bits = 64;

  OrbitOrigin origin;
  bool c_varies;  ///< Pixels differ in c, as in the Mandelbrot set; otherwise in their start.
  double log2_pixel;
  double log2_radius;  ///< The orbit stops at the period of a nucleus that is this near.
  double escape_radius;
  std::int64_t limit;
  /// How long the orbit goes on once it has stalled; see StallWatch.
  enum class Patience { endless, while_cheap, none };
  Patience patience = Patience::endless;

  /// How many bits after the binary point tell pixels apart.
  double depth() const { return std::max(0.0, -log2_pixel); }
  /// After the binary point, at the orbit's start.
  std::int64_t bits() const {
    return static_cast<std::int64_t>(1 + guard_bits + (c_varies ? depth() : 2 * depth()));
  }

  /// Whether `z` is within a few thousandths of the escape radius.
  bool grazes(Complex<double> z) const {
    const double square = escape_radius * escape_radius;
    return std::abs(z.re * z.re + z.im * z.im - square) < 0x1p-7 * square;
  }

  /// Whether the orbit ends at `z`. It must be a little past the radius: at the tip, −2, neighbours of an
  /// orbit that has only just passed a radius of 2 may go on for long.
  bool has_escaped(const Offset& z) const {
    return z.exponent >= 0 && norm(narrow(z)) > escape_radius * escape_radius * (1 + 0x1p-28);
  }
};

}  // namespace mandelscope
