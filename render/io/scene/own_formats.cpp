// Our own scene and palette files.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "render/io/formats.hpp"
#include "render/io/scene/built_in.hpp"
#include "render/io/scene/scene_file.hpp"
#include "render/io/scene/scene_keys.hpp"
#include "render/io/scene/scene_tables.hpp"
#include "render/io/text/typed.hpp"
#include "render/scene/require_within.hpp"

namespace mandelscope {
namespace {

constexpr std::int64_t format_version = 1;
constexpr std::array<std::string_view, 5> kind_names{"gradient", "sine", "grey", "ramp", "counts"};
constexpr std::array<std::string_view, 3> blend_names{"oklab", "linear", "cosine"};

bool is_palette_key(std::string_view key) {
  constexpr std::array<std::string_view, 6> keys{
      "version", "palette", "palette.name", "palette.kind", "palette.blend", "palette.colour-blind-safe"};
  return std::ranges::count(keys, key) > 0 || key.starts_with("palette.stops.");
}

/// A misspelt key would otherwise give a wrong picture and no word of why.
void check_keys(const Settings& settings) {
  for (const auto& [key, setting] : settings.all()) {
    const bool known = is_palette_key(key) || key == "size" || key == "bounds" || key == "layers" ||
                       key.starts_with("layer.") ||
                       std::ranges::count(scene_keys(), key, &SceneKey::name) > 0;
    if (!known) refuse_line(setting.line, "a scene has no key " + in_quotes(setting.key));
  }
}

template <class Enum>
Enum choice_in(const Settings& settings, std::string_view key, std::span<const std::string_view> names) {
  if (!settings.has(key)) return {};
  return static_cast<Enum>(
      settings.at(key).read([&](std::string_view text) { return parse_choice(text, names); }));
}

std::vector<Stop> stops_in(const Settings& settings) {
  std::vector<Stop> stops;
  for (std::string key = "palette.stops.0"; settings.has(key + ".1");
       key = fmt::format("palette.stops.{}", stops.size())) {
    const Setting& position = settings.at(key + ".0");
    const Stop stop{position.read(parse_double), settings.at(key + ".1").read(parse_colour)};
    if (stop.position < (stops.empty() ? 0 : stops.back().position) || stop.position > 1) {
      refuse_line(position.line, "the stops' positions must rise from 0 to 1");
    }
    stops.push_back(stop);
  }
  std::size_t values = 0;
  for (const auto& [key, setting] : settings.all()) values += key.starts_with("palette.stops.") ? 1 : 0;
  if (values != 2 * stops.size())
    throw InputError("each of the palette's stops must be [position, \"#rrggbb\"]");
  return stops;
}

Palette palette_in(const Settings& settings) {
  if (settings.has("palette")) {
    return settings.at("palette").read([](std::string_view name) {
      std::optional<Palette> palette = find_built_in_palette(name);
      if (!palette) throw InputError(in_quotes(name) + " is not a built-in palette");
      return *palette;
    });
  }
  return {settings.has("palette.name") ? printable(settings.at("palette.name").text) : "",
          choice_in<PaletteKind>(settings, "palette.kind", kind_names),
          choice_in<Blend>(settings, "palette.blend", blend_names), stops_in(settings)};
}

bool has_palette(const Settings& settings) {
  return settings.has("palette") || settings.has_table("palette");
}

void copy_keys(const Settings& settings, Scene& scene) {
  validate(scene);
  for (const SceneKey& key : scene_keys()) {
    if (key.name != "palette") settings.copy_to(scene, key.name, key.name);
  }
}

/// The keys of one `[[layer]]`, without their prefix. Empty if there is no such layer.
Settings layer_settings(const Settings& settings, int index) {
  const std::string prefix = fmt::format("layer.{}", index);
  Settings own;
  if (settings.has(prefix)) own.add({"source", "count", settings.at(prefix).line});  // a table with no keys
  for (const auto& [key, setting] : settings.all()) {
    if (key.starts_with(prefix + ".")) own.add({key.substr(prefix.size() + 1), setting.text, setting.line});
  }
  return own;
}

Layer layer_in(const Settings& settings) {
  for (const auto& [key, setting] : settings.all()) {
    const auto is_it = [&name = key](const SceneKey& known) {
      return known.is_of_layer && known.name == name;
    };
    const bool known = (is_palette_key(key) && key != "version") || key == "blend" || key == "opacity" ||
                       std::ranges::any_of(scene_keys(), is_it);
    if (!known) refuse_line(setting.line, "a layer has no key " + in_quotes(key));
  }
  Scene scene;
  if (has_palette(settings)) choose_palette(scene.colouring, palette_in(settings));
  copy_keys(settings, scene);
  scene.colouring.blend = choice_in<BlendMode>(settings, "blend", blend_mode_names);
  if (settings.has("opacity")) {
    settings.at("opacity").read([&](std::string_view text) {
      scene.colouring.opacity = parse_double(text);
      validate(scene);
    });
  }
  return scene.colouring.layer(0);
}

std::vector<Layer> layers_in(const Settings& settings) {
  std::vector<Layer> layers;
  for (Settings own = layer_settings(settings, 0); !own.all().empty();
       own = layer_settings(settings, static_cast<int>(layers.size()))) {
    if (std::ssize(layers) + 1 == max_layers)
      refuse_line(own.all().begin()->second.line,
                  "a scene has four layers at most: its own, and three of [[layer]]");
    layers.push_back(layer_in(own));
  }
  for (const auto& [key, setting] : settings.all()) {
    if (!key.starts_with("layer.")) continue;
    const std::string place = key.substr(6, key.find('.', 6) - 6);
    if (place.size() != 1 || place[0] < '0' || place[0] >= '0' + std::ssize(layers))
      refuse_line(setting.line, "each layer must begin with [[layer]]");
  }
  return layers;
}

/// The exact decimals are strings, since TOML's numbers are doubles.
std::string toml_value(const SceneKey& key, const std::string& text) {
  const bool exact = key.name == "re" || key.name == "im" || key.name == "zoom";
  const bool number = !exact && text.find_first_not_of("0123456789+-.e") == std::string::npos;
  return number || key.is_flag() ? text : '"' + text + '"';
}

/// One line for each of `keys`, or for each of them that a layer has.
std::string key_lines(const Scene& scene, bool only_of_layer, std::span<const SceneKey> keys = scene_keys()) {
  const Scene defaults;
  std::string lines;
  for (const SceneKey& key : keys) {
    if (key.name == "palette" || (only_of_layer && !key.is_of_layer)) continue;
    const std::string text = key_text(scene, key.name);
    if (!key.is_optional || text != key_text(defaults, key.name))
      lines += fmt::format("{} = {}\n", key.name, toml_value(key, text));
  }
  return lines;
}

std::string palette_table(const Palette& palette, std::string_view table = "palette") {
  std::string text =
      fmt::format("\n[{}]\nname = {}\nkind = \"{}\"\nblend = \"{}\"\nstops = [\n", table,
                  toml_string(palette.name), kind_names.at(static_cast<std::size_t>(palette.kind)),
                  blend_names.at(static_cast<std::size_t>(palette.blend)));
  for (const Stop& stop : palette.stops) {
    text += fmt::format("  [{}, \"{}\"],\n", stop.position, colour_text(stop.colour));
  }
  return text + "]\n";
}

std::string layer_table(const Layer& layer, std::string_view prefix) {
  return fmt::format("\n[[{}layer]]\nblend = \"{}\"\nopacity = {}\n{}{}", prefix,
                     blend_mode_names.at(static_cast<std::size_t>(layer.blend)), layer.opacity,
                     key_lines({.colouring = {layer}}, true),
                     palette_table(layer.palette, fmt::format("{}layer.palette", prefix)));
}

std::string colouring_tables(const Colouring& colouring, std::string_view prefix = "") {
  std::string text = palette_table(colouring.palette, fmt::format("{}palette", prefix));
  for (const Layer& layer : colouring.upper_layers) text += layer_table(layer, prefix);
  return text;
}

}  // namespace

std::string first_lines(std::string_view kind) {
  return fmt::format("# A Mandelscope {}\nversion = {}\n", kind, format_version);
}

void check_version(const Settings& settings) {
  if (!settings.has("version")) return;
  settings.at("version").read([](std::string_view text) {
    const std::int64_t version = parse_integer(text);
    if (version < 1) throw InputError("there is no such version");
    if (version > format_version) {
      throw InputError(
          fmt::format("this file is from a newer Mandelscope: it has version {}, and this one reads up to {}",
                      version, format_version));
    }
  });
}

Entry scene_in(const Settings& settings, Entry base) {
  check_version(settings);
  check_keys(settings);
  Entry entry = std::move(base);
  Scene& scene = *entry.scene;
  if (has_palette(settings)) {
    entry.has_colours = true;
    choose_palette(scene.colouring, palette_in(settings));
  }
  validate(scene);
  if (settings.has("size")) entry.size = settings.at("size").read(parse_size);
  if (settings.has("bounds")) {
    scene.view = settings.at("bounds").read([&](std::string_view text) {
      if (!entry.size) throw InputError("they need a size");
      const std::vector<Decimal> edges = parse_decimals(text, 4);
      return view_of({edges[0], edges[1], edges[2], edges[3]}, *entry.size);
    });
    validate(scene);
  }
  copy_keys(settings, scene);
  std::vector<Layer>& layers = scene.colouring.upper_layers;
  if (settings.has_table("layer")) layers = layers_in(settings);
  if (settings.has("layers")) {
    layers.resize(settings.at("layers").read([&](std::string_view text) {
      const std::int64_t kept = parse_integer(text);
      require_within<std::int64_t>("the number of layers to keep", kept, 1, scene.colouring.layer_count());
      return kept - 1;
    }));
  }
  return entry;
}

std::string scene_changes(const Scene& scene, const Scene* base, std::string_view prefix) {
  const Colouring& colouring = scene.colouring;
  if (base == nullptr) return key_lines(scene, false) + colouring_tables(colouring, prefix);
  // This follows what reading does: a palette may bring a transfer, and a limit is no longer automatic.
  Scene read = *base;
  std::string lines;
  std::string tables;
  if (colouring.palette != read.colouring.palette) {
    tables = palette_table(colouring.palette, fmt::format("{}palette", prefix));
    choose_palette(read.colouring, colouring.palette);
  }
  if (scene.iterations != read.iterations) read.automatic_iterations = false;
  for (const SceneKey& key : scene_keys()) {
    if (const std::string text = key_text(scene, key.name); text != key_text(read, key.name))
      lines += fmt::format("{} = {}\n", key.name, toml_value(key, text));
  }
  if (colouring.upper_layers != read.colouring.upper_layers) {
    if (colouring.upper_layers.empty()) lines += "layers = 1\n";
    for (const Layer& layer : colouring.upper_layers) tables += layer_table(layer, prefix);
  }
  return lines + tables;
}

Entry read_mandelscope(const Settings& settings) {
  Entry entry = scene_in(settings, {.scene = Scene()});
  const auto of_a_palette = [](const auto& setting) { return is_palette_key(setting.first); };
  if (!std::ranges::all_of(settings.all(), of_a_palette)) return entry;
  if (!entry.has_colours) throw InputError("it holds neither a location nor a palette");
  const Palette& palette = entry.scene->colouring.palette;
  return {.name = palette.name, .palette = palette};
}

std::string scene_to_toml(const Scene& scene, std::optional<Size> size) {
  std::string text = first_lines("scene") + key_lines(scene, false);
  if (size) text += fmt::format("size = \"{}x{}\"\n", size->width, size->height);
  return text + colouring_tables(scene.colouring);
}

std::string look_to_toml(const Colouring& colouring) {
  // The colouring's keys come last, and start with those of its first layer.
  const std::span<const SceneKey> keys(std::ranges::find_if(scene_keys(), &SceneKey::is_of_layer),
                                       scene_keys().end());
  return first_lines("look") + key_lines({.colouring = colouring}, false, keys) + colouring_tables(colouring);
}

Scene scene_from_toml(std::string_view text) {
  const Entry entry = read_mandelscope(toml_settings(decoded(text)));
  if (!entry.scene) throw InputError("it holds a palette and no location");
  return *entry.scene;
}

std::string palette_to_toml(const Palette& palette) {
  return first_lines("palette") + palette_table(palette);
}

Palette palette_from_toml(std::string_view text) {
  const Entry entry = read_mandelscope(toml_settings(decoded(text)));
  return entry.palette ? *entry.palette : entry.scene->colouring.palette;
}

}  // namespace mandelscope
