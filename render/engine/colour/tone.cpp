#include "render/engine/colour/tone.hpp"

#include <algorithm>
#include <cmath>

#include "render/kernel/shade/layer_shading.hpp"
#include "render/numbers/sort.hpp"
#include "render/scene/limits.hpp"

namespace mandelscope {

Tone tone_of(std::vector<double> counts, int intervals) {
  Tone tone;
  if (counts.empty()) return tone;
  sort_rising(counts);
  for (int i = 0; i <= intervals; ++i) tone.quantiles.push_back(counts[(counts.size() - 1) * i / intervals]);
  return tone;
}

AdaptiveScale adaptive_scale(const Tone& tone) {
  const std::vector<double>& counts = tone.quantiles;
  if (counts.empty()) return {0, 1};
  // The very lowest count jumps about as the view moves; the one a little above it does not.
  const double floor = counts[counts.size() / 64];
  return {floor, std::max(counts[counts.size() / 2] - floor, 3.0)};
}

Layer fitted(Layer layer, const Tone& tone) {
  layer.frequency.reset();
  if (layer.source != Source::count || layer.has_tone() || tone.quantiles.empty()) return layer;

  constexpr double cycles = 0.75;  // the highest counts are left to run on into the next
  const std::vector<double>& counts = tone.quantiles;
  const double low = counts[counts.size() / 64];
  const double high = std::max(counts[counts.size() * 15 / 16], low + 4);
  const LayerShading shading{.transfer = layer.transfer};
  const double frequency = cycles * full_turn / (shading.transferred(high) - shading.transferred(low));
  layer.frequency =
      Decimal::parse(Decimal::from_double(std::min(frequency, max_frequency)).text(3)).to_double();
  const double start = shading.transferred(low) * *layer.frequency / full_turn;
  layer.offset = std::round(1000 * (std::ceil(start) - start)) / 1000;
  return layer;
}

}  // namespace mandelscope
