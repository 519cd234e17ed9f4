#include "render/scene/palette_tools.hpp"

#include <cmath>
#include <set>
#include <tuple>

#include "render/scene/oklab.hpp"
#include "tests/render/io/fixtures.hpp"

namespace mandelscope {
namespace {

TEST(Oklch, PlacesRedAndComesBackExactly) {
  const Oklch red = to_oklch({255, 0, 0});
  EXPECT_NEAR(red.lightness, 0.628, 1e-3);
  EXPECT_NEAR(red.chroma, 0.258, 1e-3);
  EXPECT_NEAR(red.hue, 29.2, 0.1);
  for (int i = 0; i < 216; ++i) {
    const auto level = [i](int place) { return static_cast<std::uint8_t>(i / place % 6 * 51); };
    const Rgb8 colour{level(1), level(6), level(36)};
    EXPECT_EQ(from_oklch(to_oklch(colour)), colour);
  }
}

TEST(Gradients, ATableHasTheVeryColourOfEachPosition) {
  // Two stops lie between neighbouring entries, a hard edge lies on an entry, and the ends wrap round.
  const std::vector<Stop> stops{{0.1, {255, 0, 0}},  {0.101, {0, 90, 0}}, {0.25, {0, 255, 0}},
                                {0.25, {0, 0, 255}}, {0.7, {9, 9, 9}},    {0.9, {250, 240, 200}}};
  constexpr int count = 64;
  for (const Palette& palette :
       {Palette{.stops = stops}, Palette{.blend = Blend::linear, .stops = stops},
        Palette{.blend = Blend::cosine, .stops = stops}, Palette{.kind = PaletteKind::sine}}) {
    const std::vector<LinearRgb> table = colours_round(palette, count);
    ASSERT_EQ(table.size(), count);
    for (int i = 0; i < count; ++i) {
      const LinearRgb wanted = colour_at(palette, 1.0 * i / count);
      EXPECT_EQ(std::tie(table[i].r, table[i].g, table[i].b), std::tie(wanted.r, wanted.g, wanted.b)) << i;
    }
  }
}

TEST(PaletteTools, ReversingMirrorsTheCycleAndItsHardEdges) {
  const Palette palette{
      .stops = {{0, {255, 0, 0}}, {0.3, {0, 255, 0}}, {0.3, {0, 0, 255}}, {0.7, {9, 9, 9}}}};
  const Palette mirrored = reversed(palette);
  for (const double position : {0.01, 0.2, 0.29, 0.31, 0.5, 0.9})
    EXPECT_EQ(colour_in(mirrored, 1 - position), colour_in(palette, position)) << position;
  EXPECT_TRUE(reversed(mirrored) == palette);
}

TEST(PaletteTools, AShiftOfHueKeepsLightnessAndGreys) {
  const Palette palette = default_palette();
  const Palette shifted = hue_shifted(palette, 100);
  for (std::size_t i = 0; i < palette.stops.size(); ++i) {
    const Oklch before = to_oklch(palette.stops[i].colour);
    const Oklch after = to_oklch(shifted.stops[i].colour);
    EXPECT_NEAR(after.lightness, before.lightness, 0.005) << i;
    EXPECT_NEAR(std::remainder(after.hue - before.hue, 360), 100, 0.15 / after.chroma) << i;
  }
  EXPECT_TRUE(hue_shifted(palette, 360) == palette);
  const Palette greys{.stops = {{0, {0, 0, 0}}, {0.3, {120, 120, 120}}, {0.5, {255, 255, 255}}}};
  EXPECT_TRUE(hue_shifted(greys, 77) == greys);
}

TEST(PaletteTools, RandomOnesDifferAndRunFromDarkToLightAndBack) {
  std::set<std::string> texts;
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    const Palette palette = random_palette(seed);
    ASSERT_NO_THROW(validate(Scene{.colouring = {{palette}}}));
    ASSERT_EQ(palette.stops.size(), 8);
    const auto lightness = [&](int stop) { return to_oklch(palette.stops[stop % 8].colour).lightness; };
    for (int i = 0; i < 8; ++i) EXPECT_GT((lightness(i + 1) - lightness(i)) * (i < 4 ? 1 : -1), 0.15) << seed;
    texts.insert(palette_to_toml(palette));
  }
  EXPECT_EQ(texts.size(), 200);
  EXPECT_TRUE(random_palette(7) == random_palette(7));
}

}  // namespace
}  // namespace mandelscope
