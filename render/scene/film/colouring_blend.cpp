#include "render/scene/film/colouring_blend.hpp"

#include <algorithm>
#include <cmath>

#include "render/scene/limits.hpp"
#include "render/scene/oklab.hpp"

namespace mandelscope {
namespace {

Rgb8 mixed(LinearRgb from, LinearRgb to, double share) {
  return to_rgb8(from_cones(mix(to_cones(from), to_cones(to), static_cast<float>(share))));
}

Rgb8 mixed(Rgb8 from, Rgb8 to, double share) {
  return from == to ? to : mixed(to_linear(from), to_linear(to), share);
}

/// It has few enough stops for any layer.
Palette mixed(const Palette& from, const Palette& to, double share) {
  const auto stops = static_cast<int>(std::max(from.stops.size(), to.stops.size()));
  const int count = std::clamp(stops, 256, max_upper_stops);
  Palette palette{.name = "blend", .blend = Blend::linear};
  const std::vector<LinearRgb> before = colours_round(from, count);
  const std::vector<LinearRgb> after = colours_round(to, count);
  for (int i = 0; i < count; ++i)
    palette.stops.push_back({static_cast<double>(i) / count, mixed(before[i], after[i], share)});
  return palette;
}

/// Such a layer gives the inside the colour of the limit, which is white.
bool colours_inside(const Layer& first) {
  return first.source == Source::count && first.palette.spans_limit();
}

Rgb8 inside_of(const Colouring& colouring) {
  return colours_inside(colouring) ? Rgb8{255, 255, 255} : colouring.inside;
}

bool are_alike(const Layer& a, const Layer& b, bool is_first) {
  const bool palettes =
      a.palette.kind == b.palette.kind || !(a.palette.spans_limit() || b.palette.spans_limit());
  const bool counts = a.source != Source::count || (a.transfer == b.transfer && a.smooth == b.smooth);
  return palettes && counts && a.source == b.source && (is_first || a.blend == b.blend) &&
         statistic_of(a).memory == statistic_of(b).memory &&
         statistic_of(a).density == statistic_of(b).density;
}

Layer mixed(const Layer& from, const Layer& to, double share, std::int64_t limit) {
  Layer layer = share < 0.5 ? from : to;
  // In a slow blend, many frames then share one palette and its tables. A step is a fraction of a level.
  constexpr double palette_steps = 1024;
  if (from.palette != to.palette && !to.palette.spans_limit())
    layer.palette = mixed(from.palette, to.palette, std::round(share * palette_steps) / palette_steps);
  if (from.frequency != to.frequency) {
    const double first = frequency_of(from, limit);
    const double last = frequency_of(to, limit);
    const double ratio = last / first;
    layer.frequency =
        ratio > 0 && std::isfinite(ratio) ? first * std::pow(ratio, share) : std::lerp(first, last, share);
  }
  layer.offset = std::lerp(from.offset, to.offset, share);
  if (!from.lock.quantiles.empty() && !to.lock.quantiles.empty())
    layer.lock = between(from.lock, to.lock, share);
  layer.trap = {std::lerp(from.trap.re, to.trap.re, share), std::lerp(from.trap.im, to.trap.im, share),
                std::lerp(from.trap.radius, to.trap.radius, share)};
  layer.opacity = std::lerp(from.opacity, to.opacity, share);
  return layer;
}

std::vector<Layer> mixed_layers(const Colouring& from, const Colouring& to, double share,
                                std::int64_t limit) {
  const int alike = layers_alike(from, to);
  // Where there is no room for both stacks, the old one leaves, the first layer changes, and the new one
  // comes.
  const bool has_room = from.layer_count() + to.layer_count() - alike <= max_layers;
  const auto in_third = [&](int third) { return has_room ? share : std::clamp(3 * share - third, 0.0, 1.0); };

  std::vector<Layer> layers;
  const auto add_faded = [&](Layer layer, double presence) {
    layer.opacity *= presence;
    if (presence > 0) layers.push_back(std::move(layer));
  };
  for (int i = 0; i < alike; ++i) layers.push_back(mixed(from.layer(i), to.layer(i), share, limit));
  if (alike == 0) {
    // The lowest layer decides the inside's colour, unless that is left to `inside`, which can blend.
    const bool old_above = colours_inside(from);
    const double cover = old_above ? 1 - in_third(1) : in_third(1);
    Layer above = (old_above ? from : to).layer(0);
    layers.push_back(cover < 1 ? (old_above ? to : from).layer(0) : above);
    above.blend = BlendMode::normal;
    above.opacity = 1;
    if (std::ssize(above.palette.stops) > max_upper_stops)
      above.palette = mixed(above.palette, above.palette, 0);
    if (cover < 1) add_faded(std::move(above), cover);
  }
  for (int i = std::max(alike, 1); i < from.layer_count(); ++i) add_faded(from.layer(i), 1 - in_third(0));
  for (int i = std::max(alike, 1); i < to.layer_count(); ++i) add_faded(to.layer(i), in_third(2));
  return layers;
}

}  // namespace

int layers_alike(const Colouring& a, const Colouring& b) {
  int count = 0;
  while (count < std::min(a.layer_count(), b.layer_count()) &&
         are_alike(a.layer(count), b.layer(count), count == 0))
    ++count;
  return count;
}

Colouring between(const Colouring& from, const Colouring& to, double share, std::int64_t limit) {
  Colouring colouring = share < 0.5 ? from : to;
  const std::vector<Layer> layers = mixed_layers(from, to, share, limit);
  colouring.layer(0) = layers.front();
  colouring.upper_layers.assign(layers.begin() + 1, layers.end());

  const bool one_is_white = colours_inside(from) != colours_inside(to);
  colouring.inside =
      one_is_white ? mixed(inside_of(from), inside_of(to), share) : mixed(from.inside, to.inside, share);
  if (from.outline_colour || to.outline_colour || one_is_white) {
    colouring.outline_colour =
        mixed(from.outline_colour.value_or(from.inside), to.outline_colour.value_or(to.inside), share);
  }
  for (const auto value : {&Colouring::outline, &Colouring::relief, &Colouring::light_angle})
    colouring.*value = std::lerp(from.*value, to.*value, share);
  for (const auto value : {&Lighting::strength, &Lighting::height, &Lighting::ambient, &Lighting::gloss})
    colouring.lighting.*value = std::lerp(from.lighting.*value, to.lighting.*value, share);
  colouring.lighting.colour = mixed(from.lighting.colour, to.lighting.colour, share);
  return colouring;
}

}  // namespace mandelscope
