#include "render/scene/palette.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "render/kernel/shade/classic_colours.hpp"
#include "render/scene/oklab.hpp"

namespace mandelscope {
namespace {

/// The part of a gradient between two neighbouring stops.
class Segment {
 public:
  /// The one that holds `position`, which is from 0 to 1.
  Segment(const Palette& palette, double position) : blend_(palette.blend) {
    const std::vector<Stop>& stops = palette.stops;
    const auto next = std::ranges::upper_bound(stops, position, {}, &Stop::position);
    const Stop from = next == stops.begin() ? Stop{stops.back().position - 1, stops.back().colour} : next[-1];
    const Stop to = next == stops.end() ? Stop{stops.front().position + 1, stops.front().colour} : *next;
    start_ = from.position;
    end_ = to.position;
    from_ = coordinates_of(from.colour);
    to_ = coordinates_of(to.colour);
  }

  double end() const { return end_; }

  LinearRgb at(double position) const {
    auto t = static_cast<float>(end_ > start_ ? (position - start_) / (end_ - start_) : 0);
    if (blend_ == Blend::oklab) return from_cones(mix(from_, to_, t));
    if (blend_ == Blend::cosine) t = (1 - std::cos(std::numbers::pi_v<float> * t)) / 2;
    const auto channel = [t](float a, float b) { return linear_from_srgb(std::lerp(a, b, t) / 255); };
    return {channel(from_.r, to_.r), channel(from_.g, to_.g), channel(from_.b, to_.b)};
  }

 private:
  /// In the space that the blend runs through.
  LinearRgb coordinates_of(Rgb8 colour) const {
    if (blend_ == Blend::oklab) return to_cones(to_linear(colour));
    return {static_cast<float>(colour.r), static_cast<float>(colour.g), static_cast<float>(colour.b)};
  }

  Blend blend_;
  double start_, end_;
  LinearRgb from_{}, to_{};
};

}  // namespace

Palette default_palette() {
  return {.name = "dusk",
          .stops = {{0.00, {6, 10, 36}},
                    {0.16, {18, 58, 128}},
                    {0.32, {64, 156, 204}},
                    {0.46, {236, 246, 244}},
                    {0.60, {252, 192, 72}},
                    {0.74, {208, 78, 44}},
                    {0.88, {74, 18, 64}}}};
}

LinearRgb colour_at(const Palette& palette, double position) {
  position -= std::floor(position);
  switch (palette.kind) {
    case PaletteKind::gradient:
      return Segment(palette, position).at(position);
    case PaletteKind::sine:
      return to_linear(sine_colour(to_pair(position)));
    case PaletteKind::ramp:
      return to_linear(ramp_colour({0, static_cast<float>(position), 1}));
    default:
      return to_linear(grey_colour({0, static_cast<float>(position), 1}));
  }
}

std::vector<LinearRgb> colours_round(const Palette& palette, int count) {
  std::vector<LinearRgb> colours;
  std::optional<Segment> segment;
  for (int i = 0; i < count; ++i) {
    const double position = static_cast<double>(i) / count;
    if (palette.kind == PaletteKind::gradient && (!segment || position >= segment->end()))
      segment.emplace(palette, position);
    colours.push_back(segment ? segment->at(position) : colour_at(palette, position));
  }
  return colours;
}

Rgb8 to_rgb8(LinearRgb light) {
  const auto level = [](float v) {
    return static_cast<std::uint8_t>(std::lround(255 * srgb_from_linear(std::clamp(v, 0.0F, 1.0F))));
  };
  return {level(light.r), level(light.g), level(light.b)};
}

}  // namespace mandelscope
