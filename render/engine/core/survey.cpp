#include "render/engine/core/survey.hpp"

#include <algorithm>
#include <cmath>

#include "render/numbers/sort.hpp"
#include "render/reference/orbit/critical_orbit.hpp"
#include "render/scene/limits.hpp"

namespace mandelscope {

int survey_stride(Size size) {
  return static_cast<int>(std::ceil(std::sqrt(static_cast<double>(size.area()) / 8192)));
}

Survey survey_of(std::span<const BriefSample> lattice, std::int64_t limit) {
  Survey survey{.pixels = static_cast<int>(lattice.size())};
  survey.counts.reserve(lattice.size());
  for (const BriefSample& sample : lattice) {
    survey.work += sample.work;
    if (!is_finished(sample.count)) continue;
    ++survey.finished;
    if (sample.count >= 0 && sample.count <= limit) {
      survey.counts.push_back(static_cast<double>(sample.count) + sample.fraction);
    } else if (sample.count != mark::inside) {
      ++survey.exhausted;
    }
  }
  sort_rising(survey.counts);
  survey.work /= std::max(survey.pixels, 1);
  return survey;
}

std::int64_t next_limit(const Survey& survey, const Scene& scene) {
  constexpr std::int64_t lowest_limit = 1000;
  const int few = survey.pixels / 2000;
  const auto limit = static_cast<double>(scene.iterations);
  const std::int64_t raised = std::min(4 * scene.iterations, max_iterations);
  // Bars make areas of chaos. Those run to any limit, and some of their pixels escape at any count. So the
  // limit rises only while that frees a fair share of them.
  const bool has_chaos = scene.fractal.formula.has_bars();
  const int escaped = static_cast<int>(survey.counts.size());
  const int stragglers = std::max(few, has_chaos ? std::min(survey.exhausted / 16, escaped / 2) : 0);
  const double top = escaped > stragglers ? survey.counts.end()[-1 - stragglers] : 0;

  if (survey.exhausted > few && top > limit / 4) return raised;
  // Deep down, and beside a parabolic point, nothing escapes below some count, so there is no trend to
  // follow. Search as far as is usual for the depth, and well past the escape of the orbit of 0 if that is
  // seen.
  const bool many = survey.exhausted > survey.pixels / 10 && !(has_chaos && escaped > survey.pixels / 10);
  if (many && limit < lowest_limit * std::pow(1 + std::max(log2_zoom(scene.view), 0.0), 1.25)) return raised;
  if (many || (scene.fractal.julia && survey.exhausted > few)) {
    const std::int64_t escape =
        critical_escape(scene.fractal.formula, scene.fractal.origin_at(scene.view.centre).c).value_or(0);
    if (scene.iterations < 4 * escape) return raised;
  }
  if (many) return scene.iterations;
  if (top > 0 && top < limit / 32)
    return std::min(scene.iterations, std::max(lowest_limit, static_cast<std::int64_t>(8 * top)));
  return scene.iterations;
}

}  // namespace mandelscope
