#include "render/engine/tone.hpp"

#include <algorithm>
#include <cmath>

namespace mandelscope {

Tone tone_of(std::vector<double> counts, int intervals) {
  Tone tone;
  if (counts.empty()) return tone;
  std::ranges::sort(counts);
  for (int i = 0; i <= intervals; ++i) tone.quantiles.push_back(counts[(counts.size() - 1) * i / intervals]);
  return tone;
}

Tone between(const Tone& from, const Tone& to, double share) {
  if (from.quantiles.size() != to.quantiles.size()) return to;
  Tone tone = from;
  std::ranges::transform(from.quantiles, to.quantiles, tone.quantiles.begin(),
                         [share](double a, double b) { return std::lerp(a, b, share); });
  return tone;
}

}  // namespace mandelscope
