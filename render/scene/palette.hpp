#pragma once

#include <string>
#include <vector>

#include "render/kernel/shade/colour.hpp"

namespace mandelscope {

/// `gradient` runs round its stops. The others are the classic formulas, which have no stops:
/// `sine` has a frequency; `grey`, `ramp` and `counts` (grey on screen) span the iteration limit once.
enum class PaletteKind { gradient, sine, grey, ramp, counts };

/// How a gradient passes from one stop to the next. Other programs' palettes use the last two, in sRGB.
enum class Blend { oklab, linear, cosine };

struct Stop {
  double position = 0;  ///< 0 to 1, round the cycle.
  Rgb8 colour;

  bool operator==(const Stop&) const = default;
};

struct Palette {
  std::string name;
  PaletteKind kind = PaletteKind::gradient;
  Blend blend = Blend::oklab;
  std::vector<Stop> stops;  ///< In order of position; two at one position make a hard edge.

  /// It runs once from 0 to the limit, whatever the transfer, and colours the inside as the limit.
  bool spans_limit() const { return kind != PaletteKind::gradient && kind != PaletteKind::sine; }
  bool operator==(const Palette&) const = default;
};

Palette default_palette();

/// The colour at `position`, taken modulo 1.
LinearRgb colour_at(const Palette& palette, double position);
/// The colours at `count` even steps from position 0. It is much faster than asking for each.
std::vector<LinearRgb> colours_round(const Palette& palette, int count);
Rgb8 to_rgb8(LinearRgb light);

}  // namespace mandelscope
