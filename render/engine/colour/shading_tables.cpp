#include "render/engine/colour/shading_tables.hpp"

#include <algorithm>
#include <cmath>

namespace mandelscope {
namespace {

template <class Function>
auto tabulated(int size, Function function) {
  std::vector<decltype(function(0))> table;
  table.reserve(static_cast<std::size_t>(size));
  for (int i = 0; i < size; ++i) table.push_back(function(i));
  return table;
}

LayerShading::Kind kind_of(PaletteKind kind) {
  switch (kind) {
    case PaletteKind::gradient:
      return LayerShading::Kind::gradient;
    case PaletteKind::sine:
      return LayerShading::Kind::sine;
    case PaletteKind::ramp:
      return LayerShading::Kind::ramp;
    default:
      return LayerShading::Kind::grey;
  }
}

Complex<float> direction(double degrees) {
  const double angle = degrees * full_turn / 360;
  return complex_cast<float>(Complex<double>{std::cos(angle), std::sin(angle)});
}

Surface surface_of(const Colouring& colouring, Size size) {
  const Lighting& lighting = colouring.lighting;
  const Complex<float> light = direction(lighting.height);
  const Complex<float> halfway = direction((lighting.height + 90) / 2);
  const double scale =
      colouring.outline_scales ? static_cast<double>(size.height) / Colouring::outline_height : 1;
  return {.relief = static_cast<float>(colouring.relief),
          .light = static_cast<float>(lighting.strength),
          .to_light = direction(colouring.light_angle),
          .light_across = light.re,
          .light_above = light.im,
          .halfway_across = halfway.re,
          .halfway_above = halfway.im,
          .ambient = static_cast<float>(lighting.ambient),
          .gloss = static_cast<float>(lighting.gloss),
          .light_colour = to_linear(lighting.colour),
          .outline = static_cast<float>(colouring.outline * scale),
          .outline_colour = to_linear(colouring.outline_colour.value_or(colouring.inside))};
}

}  // namespace

ShadingTables::ShadingTables(Backend& backend) : encoding_(backend), decoding_(backend) {
  for (int i = 0; i < max_layers; ++i)
    layers_.push_back({Buffer<LinearRgb>(backend), Buffer<FloatPair>(backend)});
  encoding_.assign(tabulated(SrgbEncoder::intervals + 2, [](int i) {
    const float root = std::min(static_cast<float>(i) / SrgbEncoder::intervals, 1.0F);
    return srgb_from_linear(root * root);
  }));
  decoding_.assign(tabulated(256, [](int i) { return linear_from_srgb(static_cast<float>(i) / 255); }));
}

LayerShading ShadingTables::layer_shading(LayerTables& tables, const Layer& layer, std::int64_t limit,
                                          const Tone& tone) const {
  if (tables.palette != layer.palette) {
    std::vector<LinearRgb> colours = colours_round(layer.palette, LayerShading::gradient_size);
    colours.push_back(colours.front());
    tables.gradient.assign(colours);
    tables.palette = layer.palette;
  }
  const std::vector<double>& quantiles = tone.quantiles;
  if (layer.transfer == Transfer::histogram && !quantiles.empty() && tone != tables.tone) {
    tables.quantiles.assign(
        tabulated(static_cast<int>(quantiles.size()), [&](int i) { return to_pair(quantiles[i]); }));
    tables.tone = tone;
  }
  const AdaptiveScale scale = adaptive_scale(tone);
  return {.kind = kind_of(layer.palette.kind),
          .gradient = tables.gradient.data(),
          .decoding = decoding_.data(),
          .source = layer.source,
          .transfer = layer.transfer,
          .smooth = layer.smooth,
          .turns_per_unit = to_pair(frequency_of(layer, limit) / full_turn),
          .offset = to_pair(layer.offset - std::floor(layer.offset)),
          .floor = to_pair(scale.floor),
          .per_spread = static_cast<float>(1 / scale.spread),
          .quantiles = tables.quantiles.data(),
          .intervals = std::max(static_cast<int>(quantiles.size()) - 1, 0),
          .blend = layer.blend,
          .opacity = static_cast<float>(layer.opacity)};
}

Shading ShadingTables::shading(const Scene& scene, Size size, const Tone& tone) {
  const Colouring& colouring = scene.colouring;
  Shading shading{.layer_count = colouring.layer_count(),
                  .limit = scene.iterations,
                  .per_height = 1 / static_cast<float>(size.height),
                  .interior = colouring.interior,
                  .inside = to_linear(colouring.inside),
                  .surface = surface_of(colouring, size)};
  for (int i = 0; i < shading.layer_count; ++i) {
    const Layer& layer = colouring.layer(i);
    shading.layers[i] =
        layer_shading(layers_[i], layer, scene.iterations, layer.lock.quantiles.empty() ? tone : layer.lock);
  }
  return shading;
}

SrgbEncoder ShadingTables::encoding(const Colouring& colouring) const {
  const bool is_banded =
      !colouring.smooth && colouring.source == Source::count && colouring.upper_layers.empty();
  return {encoding_.data(), !is_banded};
}

}  // namespace mandelscope
