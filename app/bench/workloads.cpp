#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "app/bench/suites.hpp"
#include "app/explorer/library/places.hpp"

namespace mandelscope {

void require_right(const std::string& name, const Verdict& verdict) {
  if (verdict.passed()) return;
  if (!verdict.failed()) {
    throw std::runtime_error(fmt::format(
        "{} earns no time: MPFR could not judge it, since {} of its sample pixels are too sensitive and {} "
        "unfinished",
        name, verdict.too_sensitive, verdict.unfinished));
  }
  throw std::runtime_error(fmt::format("{} earns no time: {} of its sample pixels are wrong, and {} right",
                                       name, verdict.wrong.size(), verdict.agreed));
}

std::vector<Workload> deep_workloads(const BenchRequest& request) {
  if (!request.workloads.empty()) return request.workloads;
  constexpr std::int64_t highest_limit = 1'000'000;  // past it, MPFR takes minutes to judge a deep picture
  std::vector<Workload> workloads;
  for (const Place& place : load_gallery()) {
    if (place.scene.fractal.is_hybrid()) continue;
    if (place.scene.view.zoom > Decimal::from_double(1e12) && place.scene.iterations <= highest_limit) {
      workloads.push_back({place.name, place.scene});
    }
  }
  return workloads;
}

Film turning_dive_to(Scene scene) {
  const double seconds = std::clamp(std::round(log2_zoom(scene.view)), 1.0, max_film_time.count());
  const Scene first{.view = {.mirrored = scene.view.mirrored}, .fractal = scene.fractal};
  scene.view.rotation += 360 * std::ceil(seconds / 36);
  return {{{.scene = first}, {Seconds(seconds), std::move(scene)}}};
}

}  // namespace mandelscope
