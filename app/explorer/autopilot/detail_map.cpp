#include "app/explorer/autopilot/detail_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

namespace mandelscope {
namespace {

/// What one sample adds to the patches that hold it.
struct DetailSums {
  double roughness = 0;
  /// The slope's direction, at twice its angle. Opposite slopes then add up and crossing ones cancel, as in a
  /// structure tensor.
  Complex<double> grain{0, 0};
  double sloping = 0;  ///< 1 if it has a grain.
  double inside = 0;
  double count = 0;
  double samples = 0;

  double isotropy() const { return sloping > 0.5 ? 1 - std::sqrt(norm(grain)) / sloping : 0; }

  DetailSums plus(const DetailSums& other, double weight) const {
    return {roughness + weight * other.roughness, grain + other.grain * weight,
            sloping + weight * other.sloping,     inside + weight * other.inside,
            count + weight * other.count,         samples + weight * other.samples};
  }
};

/// A summed-area table, which gives the sums over any square in four reads.
class SummedDetail {
 public:
  SummedDetail(const std::vector<DetailSums>& values, Size size)
      : size_{size.width + 1, size.height + 1}, sums_(static_cast<std::size_t>(size_.area())) {
    for (int y = 0; y < size.height; ++y) {
      DetailSums row;
      for (int x = 0; x < size.width; ++x) {
        row = row.plus(values[static_cast<std::size_t>(size.index(x, y))], 1);
        sums_[static_cast<std::size_t>(size_.index(x + 1, y + 1))] = before(x + 1, y).plus(row, 1);
      }
    }
  }

  /// Of as much of the square as there is.
  DetailSums around(int x, int y, int reach) const {
    return before(x + reach + 1, y + reach + 1)
        .plus(before(x - reach, y + reach + 1), -1)
        .plus(before(x + reach + 1, y - reach), -1)
        .plus(before(x - reach, y - reach), 1);
  }

 private:
  const DetailSums& before(int x, int y) const {
    const std::int64_t i = size_.index(std::clamp(x, 0, size_.width - 1), std::clamp(y, 0, size_.height - 1));
    return sums_[static_cast<std::size_t>(i)];
  }

  Size size_;
  std::vector<DetailSums> sums_;
};

/// How many times over one step of the formula doubles log |z|, on average.
double doublings_per_step(const Formula& formula) {
  double sum = 0;
  for (const FormulaStep& step : formula.steps) sum += std::log2(step.power);
  return sum / formula.length();
}

std::optional<double> smooth_count_of(const BriefSample& sample, std::int64_t limit) {
  if (sample.count < 0 || sample.count > limit) return std::nullopt;
  return static_cast<double>(sample.count) + sample.fraction;
}

// At r steps from the set, the smooth count of z² + c falls as log₂ r, at any depth. Its second difference is
// then 1.44 / r², so one of 1 or more means that the edge is about a step away.
DetailSums sums_at(const SampleLattice& lattice, int x, int y, std::int64_t limit, double unit) {
  const std::optional<double> count = smooth_count_of(lattice.at(x, y), limit);
  if (!count) return {.inside = 1, .samples = 1};
  if (!lattice.size.holds(x - 1, y - 1) || !lattice.size.holds(x + 1, y + 1))
    return {.count = *count, .samples = 1};

  const auto rise = [&](int right, int down) {
    constexpr double rise_into_the_set = 4;
    const std::optional<double> there = smooth_count_of(lattice.at(x + right, y + down), limit);
    return there ? (*there - *count) * unit : rise_into_the_set;
  };
  const auto [left, right, up, down] = std::array{rise(-1, 0), rise(1, 0), rise(0, -1), rise(0, 1)};
  const double bend = std::pow(left + right, 2) + std::pow(up + down, 2);
  const Complex<double> slope{right - left, down - up};
  DetailSums sums{.roughness = bend / (1 + bend), .count = *count, .samples = 1};
  if (norm(slope) > 0) {
    sums.grain = slope * slope * (1 / norm(slope));
    sums.sloping = 1;
  }
  return sums;
}

}  // namespace

std::vector<DetailPatch> detail_in(const SampleLattice& lattice, const Scene& scene) {
  const Size size = lattice.size;
  const double unit = doublings_per_step(scene.fractal.formula);
  std::vector<DetailSums> values;
  values.reserve(lattice.samples.size());
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) values.push_back(sums_at(lattice, x, y, scene.iterations, unit));
  }

  const SummedDetail table(values, size);
  constexpr double least_isotropy = 0.08;
  if (table.around(0, 0, std::max(size.width, size.height)).isotropy() < least_isotropy) return {};

  const int reach = std::max(2, std::min(size.width, size.height) / 12);
  std::vector<DetailPatch> patches;
  for (int y = reach; y < size.height - reach; ++y) {
    for (int x = reach; x < size.width - reach; ++x) {
      if (values[static_cast<std::size_t>(size.index(x, y))].roughness < 0.5) continue;
      const DetailSums sums = table.around(x, y, reach);
      const DetailSums wider = table.around(x, y, 3 * reach);
      patches.push_back({.place = lattice.place_of(x, y),
                         .density = sums.roughness / sums.samples,
                         .surroundings = wider.roughness / wider.samples,
                         .isotropy = sums.isotropy(),
                         .inside = sums.inside / sums.samples,
                         .count = sums.count / (sums.samples - sums.inside)});
    }
  }
  return patches;
}

}  // namespace mandelscope
