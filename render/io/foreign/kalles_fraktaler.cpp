// Kalles Fraktaler's locations (.kfr) and palettes (.kfp).
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "render/io/foreign/kalles_fraktaler_formulas.hpp"
#include "render/io/formats.hpp"
#include "render/io/scene/scene_keys.hpp"
#include "render/io/text/typed.hpp"
#include "render/kernel/shade/classic_colours.hpp"

namespace mandelscope {
namespace {

constexpr int kfr_cycle = 1024;  ///< The length of the palette, in the units of ColorOffset.
/// By ColorMethod. Kalles Fraktaler numbers z₁ as iteration 0, so its count is our n − 1. That is just what
/// our linear transfer takes, while our roots and logarithm are taken of n.
constexpr std::array transfers{Transfer::linear, Transfer::square_root, Transfer::cube_root,
                               Transfer::logarithmic};
/// The ColorMethod that stretches the palette over the counts in view.
constexpr std::int64_t stretched_method = std::ssize(transfers);
/// We save the transfers that follow the view as that method, and add the scene's own keys under these names.
/// Kalles Fraktaler passes over them, and drops them when it saves.
constexpr std::array<std::pair<const char*, const char*>, 2> own_keys{
    {{"transfer", "MandelscopeTransfer"}, {"frequency", "MandelscopeFrequency"}}};

Settings kfr_settings(std::string_view text) {
  Settings settings;
  for (const Line& line : lines_of(text)) {
    const std::size_t colon = line.text.find(':');
    if (line.text.starts_with('#') || line.text.starts_with(';')) continue;
    if (colon == std::string_view::npos) {
      // Prose does no harm, but digits here are the rest of a number that would be read cut short.
      if (line.text.find_first_not_of("0123456789eE+-., ") != std::string_view::npos) continue;
      refuse_line(line.number, in_quotes(line.text) + " has no key: join it to the line before");
    }
    settings.add({std::string(trimmed(line.text.substr(0, colon))),
                  std::string(trimmed(line.text.substr(colon + 1))), line.number});
  }
  return settings;
}

std::vector<Rgb8> parse_colours(std::string_view text) {
  const std::vector<std::string_view> levels = words_of(text, ", \t");
  if (levels.empty() || levels.size() % 3 != 0) throw InputError("colours come as three numbers each");
  const auto level = [&](std::size_t i) {
    const std::int64_t value = parse_integer(levels[i]);
    if (value < 0 || value > 255) throw InputError(in_quotes(levels[i]) + " is outside 0 to 255");
    return static_cast<std::uint8_t>(value);
  };
  std::vector<Rgb8> colours;
  for (std::size_t i = 0; i < levels.size(); i += 3)
    colours.push_back({level(i + 2), level(i + 1), level(i)});
  return colours;
}

Palette kfr_palette(const Settings& settings) {
  return settings.at("Colors").read(
      [](std::string_view text) { return even_palette(parse_colours(text), Blend::cosine); });
}

/// A file may hold a formula and no place, as the presets do. It then shows Kalles Fraktaler's first view.
void read_place(const Settings& settings, Scene& scene) {
  const auto has = [&](const char* key) { return settings.has(key); };
  constexpr std::array place_keys{"Re", "Im", "Zoom"};
  if (std::ranges::none_of(place_keys, has) && (has("FractalType") || has("HybridFormula"))) {
    scene.view = {{}, Decimal::from_double(1)};
    return;
  }
  for (const char* key : place_keys) settings.copy_to(scene, key, settings.at(key).key);
}

/// The file stretches after it rotates and then may conjugate; we mirror, stretch and rotate.
void read_orientation(const Settings& settings, View& view) {
  view.mirrored = !settings.flag("ImagPointsUp");
  const double sign = view.mirrored ? 1 : -1;
  const double angle = settings.number("RotateAngle");
  view.rotation = within_a_turn(sign * angle);
  view.stretch = std::exp2(settings.number("StretchAmount"));
  if (view.stretch != 1) view.stretch_angle = within_a_turn(sign * (settings.number("StretchAngle") - angle));
}

double escape_radius_in(const Settings& settings, std::vector<std::string>& ignored) {
  // Older files have only SmoothMethod, whose 0 and 1 are the first two presets.
  const std::int64_t preset = settings.integer("BailoutRadiusPreset", settings.integer("SmoothMethod"));
  // Preset 2 is the least radius that the power allows, which is below ours from the third power on.
  if (preset == 2 && settings.integer("Power", 2) > 2) ignored.emplace_back("the low escape radius");
  const double radius = preset == 0 ? 10000 : preset == 3 ? settings.number("BailoutRadiusCustom", 2) : 2;
  return nearest_escape_radius(radius, "BailoutRadiusCustom", ignored);
}

void read_transfer(const Settings& settings, Scene& scene, std::vector<std::string>& ignored) {
  Colouring& colouring = scene.colouring;
  const std::int64_t method = settings.integer("ColorMethod");
  if (method >= 0 && method < std::ssize(transfers)) {
    const double divisor = settings.number("IterDiv", 1);
    colouring.transfer = transfers.at(static_cast<std::size_t>(method));
    colouring.frequency = full_turn / (kfr_cycle * (divisor == 0 ? 1 : divisor));
  } else if (method == stretched_method && settings.has(own_keys[0].second)) {
    for (const auto& [scene_key, key] : own_keys) settings.copy_to(scene, scene_key, key);
  } else {
    ignored.push_back(fmt::format("ColorMethod {}", method));
    if (method == stretched_method) colouring.transfer = Transfer::histogram;  // the nearest that we have
    if (method >= 5 && method <= 8) colouring.outline = 1;  // the nearest to colouring by distance
  }
}

/// Kalles Fraktaler darkens a pixel where the counts fall towards SlopeAngle, measured clockwise from the
/// right. So its light comes from the opposite side: from the top left at 45 degrees.
double flipped_light_angle(double degrees) { return within_a_turn(180 - degrees); }

void read_colouring(const Settings& settings, Scene& scene, std::vector<std::string>& ignored) {
  scene.colouring.palette = kfr_palette(settings);
  scene.colouring.palette.name = "imported";
  read_transfer(settings, scene, ignored);
  Colouring& colouring = scene.colouring;
  colouring.offset = settings.number("ColorOffset") / kfr_cycle;
  colouring.smooth = settings.flag("Smooth", true) && !settings.flag("Flat");
  if (colouring.smooth && differs_from(settings, "SmoothMethod", 0)) ignored.emplace_back("SmoothMethod");
  if (settings.has("InteriorColor"))
    colouring.inside = settings.at("InteriorColor").read(parse_colours).front();
  if (settings.flag("Slopes")) {
    colouring.relief = std::clamp(settings.number("SlopeRatio", 50) / 100, 0.0, 1.0);
    colouring.light_angle = flipped_light_angle(settings.number("SlopeAngle", 45));
    if (differs_from(settings, "SlopePower", 50)) ignored.emplace_back("SlopePower");
  }
}

void list_ignored_in_kfr(const Settings& settings, bool has_colours, std::vector<std::string>& ignored) {
  const auto list = [&](const char* key, double neutral) {
    if (differs_from(settings, key, neutral)) ignored.emplace_back(key);
  };
  if (!has_colours) {
    for (const char* key : {"ColorMethod", "ColorOffset", "Flat", "Slopes"}) list(key, 0);
    list("IterDiv", 1);
  }
  for (const char* key : {"MultiColor", "TextureEnabled", "UseOpenGL", "ColorPhaseStrength",
                          "TriangleInequalityAverage", "ExponentialMap"}) {
    list(key, 0);
  }
  for (const char* key : {"BailoutNormPreset", "real", "imag"}) list(key, 1);
  // Old versions turned and stretched the view by these two. Kalles Fraktaler itself no longer reads them.
  list("Rotate", 0);
  list("Ratio", 360);
}

std::string colours_text(const Palette& palette) {
  std::vector<Rgb8> colours;
  for (const Stop& stop : palette.stops) colours.push_back(stop.colour);
  const bool theirs = palette.kind == PaletteKind::gradient && palette.blend == Blend::cosine &&
                      colours.size() <= kfr_cycle &&
                      even_palette(colours, Blend::cosine).stops == palette.stops;
  if (!theirs) {
    colours.clear();
    for (const LinearRgb light : colours_round(palette, kfr_cycle)) colours.push_back(to_rgb8(light));
  }
  std::string text;
  for (const Rgb8 colour : colours) text += fmt::format("{},{},{},", colour.b, colour.g, colour.r);
  return text;
}

template <class Value>
void put(Translation& file, std::string_view key, const Value& value) {
  file.text += fmt::format("{}: {}\r\n", key, value);
}

void put_colouring(Translation& file, const Scene& scene) {
  const Colouring& colouring = scene.colouring;
  const bool spans_limit = colouring.palette.spans_limit();
  const auto method = spans_limit ? 0 : std::ranges::find(transfers, colouring.transfer) - transfers.begin();
  const double frequency = spans_limit ? full_turn / static_cast<double>(scene.iterations)
                                       : frequency_of(colouring, scene.iterations);
  const bool kept = method < std::ssize(transfers) && std::abs(frequency) > 1e-300;
  const double divisor = kept ? full_turn / (kfr_cycle * frequency) : 1;
  // A palette that spans the limit has no offset, and takes n for n − 1.
  const double index = std::round(spans_limit ? 1 / divisor : colouring.offset * kfr_cycle);
  put(file, "IterDiv", divisor);
  put(file, "ColorMethod", method);
  if (method == stretched_method) {
    for (const auto& [scene_key, key] : own_keys) put(file, key, key_text(scene, scene_key));
  }
  put(file, "ColorOffset", index - kfr_cycle * std::floor(index / kfr_cycle));
  put(file, "Colors", colours_text(colouring.palette));
  put(file, "InteriorColor",
      fmt::format("{},{},{},", colouring.inside.b, colouring.inside.g, colouring.inside.r));
  put(file, "Smooth", 1);
  put(file, "Flat", colouring.smooth ? 0 : 1);
  put(file, "Slopes", colouring.relief > 0 ? 1 : 0);
  put(file, "SlopePower", 50);
  put(file, "SlopeRatio", std::lround(colouring.relief * 100));
  put(file, "SlopeAngle", std::lround(flipped_light_angle(colouring.light_angle)));
  if (!kept) file.lost.emplace_back("the transfer");
  if (colouring.outline > 0) file.lost.emplace_back("the outline");
  if (colouring.cycling != 0) file.lost.emplace_back("the cycling");
  if (colouring.source != Source::count) file.lost.emplace_back("the source");
  if (is_locked(colouring)) file.lost.emplace_back("the lock");
  if (!colouring.upper_layers.empty()) file.lost.emplace_back("the upper layers");
  if (colouring.interior != Interior::flat) file.lost.emplace_back("the interior");
  if (colouring.lighting.strength > 0) file.lost.emplace_back("the light");
}

}  // namespace

Entry read_kfr(std::string_view text) {
  const Settings settings = kfr_settings(text);
  Entry entry{.scene = Scene(), .has_colours = !settings.word("Colors").empty()};
  Scene& scene = *entry.scene;
  scene.fractal.formula = kfr_formula(settings);
  read_place(settings, scene);
  settings.copy_to(scene, "iterations", "Iterations");
  read_orientation(settings, scene.view);
  std::vector<std::string> ignored;
  scene.escape_radius = escape_radius_in(settings, ignored);
  if (entry.has_colours) read_colouring(settings, scene, ignored);
  list_ignored_in_kfr(settings, entry.has_colours, ignored);
  note_ignored(entry, ignored);
  return entry;
}

Entry read_kfp(std::string_view text) {
  const Settings settings = kfr_settings(text);
  Entry entry{.palette = kfr_palette(settings)};
  if (settings.flag("MultiColor")) note_ignored(entry, {"MultiColor"});
  return entry;
}

Translation write_kfr(const Scene& scene) {
  const View& view = scene.view;
  const double sign = view.mirrored ? 1 : -1;
  Translation file;
  put(file, "Re", view.centre.re.text());
  put(file, "Im", view.centre.im.text());
  put(file, "Zoom", view.zoom.text());
  put(file, "Iterations", scene.iterations);
  file.text += kfr_formula_lines(scene.fractal.formula);
  put(file, "ImagPointsUp", view.mirrored ? 0 : 1);
  put(file, "RotateAngle", view.rotation == 0 ? 0 : sign * view.rotation);
  put(file, "StretchAngle", within_a_turn(sign * (view.stretch_angle + view.rotation)));
  put(file, "StretchAmount", std::log2(view.stretch));
  put(file, "BailoutRadiusPreset", 3);
  put(file, "BailoutRadiusCustom", scene.escape_radius);
  put_colouring(file, scene);
  return file;
}

}  // namespace mandelscope
