#include "render/engine/verify.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "render/deep/exact_count.hpp"

namespace mandelscope {
namespace {

constexpr int most_samples = 256;
constexpr int fewest_samples = 16;

/// Any first few of these cover the picture evenly.
std::vector<std::pair<int, int>> spread_pixels(Size size, int count) {
  std::vector<std::pair<int, int>> pixels;
  for (int i = 1; i <= count; ++i) {
    pixels.emplace_back(static_cast<int>(std::fmod(0.7548776662466927 * i, 1.0) * size.width),
                        static_cast<int>(std::fmod(0.5698402909980532 * i, 1.0) * size.height));
  }
  return pixels;
}

class Judge {
 public:
  Judge(const Still& still, std::stop_token stop) : still_(still), stop_(std::move(stop)) {
    const double depth = std::max(0.0, -axes_of(still.scene.view, still.size).log2_pixel());
    bits_ = 96 + static_cast<int>(still.scene.julia ? 2 * depth : depth);
  }

  std::int64_t exact_at(double x, double y) const {
    const Scene& scene = still_.scene;
    const Point point = point_at(scene.view, still_.size, {x + 0.5, y + 0.5});
    return exact_count(scene.julia ? point : Point{}, scene.julia.value_or(point), scene.iterations,
                       escape_radius_of(scene), bits_, stop_);
  }

  /// Whether the exact count changes within 1/64 pixel.
  bool is_sensitive(double x, double y, std::int64_t exact) const {
    constexpr double near = 1.0 / 64;
    for (int ring = 0; ring < 4; ++ring) {
      // Four points can agree by chance where counts are chaotic, so a difference gets a closer look.
      const double along = near * std::cos(0.4 * ring) / (1 + ring);
      const double across = near * std::sin(0.4 * ring) / (1 + ring);
      if (exact_at(x + along, y + across) != exact || exact_at(x - along, y - across) != exact ||
          exact_at(x - across, y + along) != exact || exact_at(x + across, y - along) != exact) {
        return true;
      }
    }
    return false;
  }

  /// How many samples take a few seconds, by a rough cost of MPFR's step.
  int affordable(std::span<const std::int64_t> drawn) const {
    double steps = 0;
    for (const std::int64_t count : drawn)
      steps += static_cast<double>(count < 0 ? still_.scene.iterations : count);
    const double seconds_each =
        steps / static_cast<double>(drawn.size()) * (3e-7 + 6e-9 * std::pow(bits_ / 64.0, 1.6));
    const double samples = 3 * tbb::this_task_arena::max_concurrency() / seconds_each;
    return static_cast<int>(std::clamp<double>(samples, fewest_samples, most_samples));
  }

 private:
  const Still& still_;
  std::stop_token stop_;
  int bits_;
};

}  // namespace

Verdict verify(StillRenderer& renderer, const Still& still, int samples, const Progress& progress) {
  const Judge judge(still, progress.stop);
  if (samples == 0)
    samples =
        judge.affordable(renderer.counts_at(still, spread_pixels(still.size, fewest_samples), progress));
  const auto pixels = spread_pixels(still.size, samples);
  const std::vector<std::int64_t> drawn = renderer.counts_at(still, pixels, progress);

  Verdict verdict;
  std::mutex mutex;
  int judged = 0;
  tbb::parallel_for(0, samples, [&](int i) {
    const auto [x, y] = pixels[i];
    const std::int64_t exact = judge.exact_at(x, y);
    const bool sensitive = exact != drawn[i] && judge.is_sensitive(x, y, exact);
    const std::scoped_lock lock(mutex);
    if (exact == drawn[i]) {
      ++verdict.agreed;
    } else if (sensitive) {
      ++verdict.too_sensitive;
    } else {
      verdict.wrong.push_back({x, y, drawn[i], exact});
    }
    progress.report("verifying", static_cast<double>(++judged) / samples);
  });
  std::ranges::sort(verdict.wrong, {}, [](const WrongPixel& pixel) { return std::pair(pixel.y, pixel.x); });
  return verdict;
}

}  // namespace mandelscope
