// Ultra Fractal's gradients (.ugr).
#include <algorithm>

#include "render/io/formats/blocks.hpp"
#include "render/io/formats/formats.hpp"
#include "render/io/typed.hpp"

namespace mandelscope {
namespace {

constexpr std::int64_t ugr_positions = 400;

Rgb8 parse_packed_colour(std::string_view text) {
  const std::int64_t packed = parse_integer(text);
  if (packed < 0 || packed > 0xFFFFFFFF) throw InputError(in_quotes(text) + " is not a colour");
  return {static_cast<std::uint8_t>(packed), static_cast<std::uint8_t>(packed >> 8),
          static_cast<std::uint8_t>(packed >> 16)};
}

std::optional<Entry> read_gradient(const Block& block) {
  Palette palette{.blend = Blend::linear};
  std::string section;
  std::int64_t index = -1;  // until one awaits its colour
  bool is_gradient = false, curved = false, translucent = false;
  for (const Setting& setting : block.settings) {
    const std::string key = lower_case(setting.key);
    if (key.ends_with(':')) section = key;
    if (key == "opacity") translucent = translucent || setting.text != "255";
    if (section != "gradient:") continue;
    is_gradient = true;
    if (key == "smooth") curved = lower_case(setting.text) == "yes";
    if (key == "index") {
      if (index >= 0) refuse_line(setting.line, "the index before this one has no color");
      index = (setting.read(parse_integer) % ugr_positions + ugr_positions) % ugr_positions;
    } else if (key == "color") {
      if (index < 0) refuse_line(setting.line, "this color has no index");
      palette.stops.push_back(
          {static_cast<double>(index) / ugr_positions, setting.read(parse_packed_colour)});
      index = -1;
    }
  }
  if (!is_gradient) return std::nullopt;
  if (palette.stops.empty()) refuse_line(block.line, "this gradient has no colours");
  std::ranges::stable_sort(palette.stops, {}, &Stop::position);

  Entry entry{.palette = palette};
  std::vector<std::string> ignored;
  if (curved) ignored.emplace_back("smooth (colours are blended in straight lines)");
  if (translucent) ignored.emplace_back("opacity");
  note_ignored(entry, ignored);
  return entry;
}

}  // namespace

std::vector<Entry> read_ugr(std::string_view text) { return read_blocks(text, read_gradient); }

}  // namespace mandelscope
