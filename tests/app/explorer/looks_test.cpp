#include "render/io/scene/looks.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "app/explorer/library/places.hpp"
#include "render/device/cpu/cpu_backend.hpp"
#include "render/engine/still/still.hpp"

namespace mandelscope {
namespace {

/// From the darkest to the brightest patch outside the set, in levels of 255. Patches average the noise away.
double contrast_outside(const Tile& tile, int channel) {
  constexpr int side = 6;
  const Size size = tile.rect.size();
  std::vector<double> patches;
  for (int top = 0; top + side <= size.height; top += side) {
    for (int left = 0; left + side <= size.width; left += side) {
      double sum = 0;
      bool is_outside = true;
      for (int k = 0; k < side * side; ++k) {
        const std::int64_t i = size.index(left + k % side, top + k / side);
        sum += tile.rgb8[3 * i + channel];
        is_outside = is_outside && tile.counts[i] >= 0;
      }
      if (is_outside) patches.push_back(sum / (side * side));
    }
  }
  const auto [darkest, brightest] = std::ranges::minmax(patches);
  return brightest - darkest;
}

TEST(BuiltInLooks, ShowAShapeRoundADeepMinibrot) {
  const Size size{120, 72};
  Scene island = load_gallery().back().scene;
  island.samples = 1;
  const auto cpu = make_cpu_backend();
  StillRenderer renderer(*cpu);
  Still still = renderer.prepare(island, size);
  for (const auto& [name, colouring] : built_in_looks()) {
    still.scene.colouring = colouring;
    const Tile tile = renderer.render(still, {0, 0, size.width, size.height}, {.rgb8 = true, .counts = true});
    ASSERT_LT(tile.counts[size.index(size.width / 2, size.height / 2)], 0) << "the place is no minibrot";
    EXPECT_GT(std::max({contrast_outside(tile, 0), contrast_outside(tile, 1), contrast_outside(tile, 2)}), 32)
        << name;
  }
}

}  // namespace
}  // namespace mandelscope
