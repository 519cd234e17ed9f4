#include "render/io/scene/film_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "render/io/formats.hpp"
#include "render/io/scene/scene_tables.hpp"
#include "render/io/text/typed.hpp"

namespace mandelscope {
namespace {

/// The settings of each `[[key]]`, without their prefix.
std::vector<Settings> key_tables(const Settings& settings) {
  constexpr std::string_view prefix = "key.";
  std::vector<Settings> tables;
  for (const auto& [name, setting] : settings.all()) {
    if (name == "version" || name == "size") continue;
    if (!name.starts_with(prefix) && name != "key") {
      refuse_line(
          setting.line,
          fmt::format("{} stands outside every [[key]]; a key's tables are [key.palette] and [[key.layer]]",
                      in_quotes(setting.key)));
    }
    const char* const end = name.data() + name.size();
    std::size_t index = 0;
    const auto [rest, error] =
        std::from_chars(name.data() + std::min(prefix.size(), name.size()), end, index);
    if (error != std::errc() || (rest != end && *rest != '.'))
      refuse_line(setting.line, "each key of a film must begin with [[key]]");
    if (index >= max_keyframes)
      refuse_line(setting.line, fmt::format("a film has {} keys at most", max_keyframes));
    tables.resize(std::max(tables.size(), index + 1));
    if (rest != end) tables[index].add({std::string(rest + 1, end), setting.text, setting.line});
  }
  return tables;
}

std::vector<int> parse_pace(std::string_view text) {
  std::vector<int> weights;
  for (const std::string_view word : words_of(text, " \t\n,")) {
    const std::int64_t weight = parse_integer(word);
    if (weight < 1 || weight > max_pace_weight)
      throw InputError(
          fmt::format("the weight {} is outside the limits of 1 to {}", weight, max_pace_weight));
    weights.push_back(static_cast<int>(weight));
  }
  return weights;
}

/// `inherited` is what the key before left, and becomes this key's.
Keyframe key_in(Settings table, Entry& inherited) {
  Keyframe key{.time = Seconds(table.at("time").read(parse_double)), .ease = table.flag("ease")};
  if (table.has("pace")) key.pace = table.at("pace").read(parse_pace);
  for (int i = 0; table.has(fmt::format("pace.{}", i)); ++i) {
    const std::string item = fmt::format("pace.{}", i);  // it may be an array, too
    std::ranges::copy(table.at(item).read(parse_pace), std::back_inserter(key.pace));
    table.remove(item);
  }
  for (const std::string_view own : {"time", "ease", "pace"}) table.remove(own);
  inherited = scene_in(table, std::move(inherited));
  key.scene = *inherited.scene;
  return key;
}

/// A fault of TOML's own syntax is traced to the key in which the text stops being TOML.
Settings film_settings(std::string_view text) {
  try {
    return toml_settings(text);
  } catch (const SyntaxError& error) {
    const auto keys = std::ranges::count_if(lines_of(text), [&](const Line& line) {
      return line.number <= error.line && line.text.starts_with("[[key]]");
    });
    if (keys == 0) throw;
    throw InputError(fmt::format("{}: {}", key_name(keys - 1), error.what()));
  }
}

}  // namespace

Entry read_film(std::string_view text) {
  const Settings settings = film_settings(text);
  check_version(settings);
  Entry entry{.scene = Scene()};
  if (settings.has("size")) entry.size = settings.at("size").read(parse_size);
  Film film;
  for (Settings& table : key_tables(settings))
    film.keys.push_back(
        in_context(key_name(film.keys.size()), [&] { return key_in(std::move(table), entry); }));
  if (film.keys.empty()) throw InputError("a film needs at least one [[key]]");
  validate(film);
  entry.scene = film.keys.front().scene;
  entry.film = std::move(film);
  return entry;
}

std::string film_to_toml(const Film& film, std::optional<Size> size) {
  std::string text = first_lines("film");
  if (size) text += fmt::format("size = \"{}x{}\"\n", size->width, size->height);
  const Scene* before = nullptr;
  for (const Keyframe& key : film.keys) {
    text += fmt::format("\n[[key]]\ntime = {}\n", key.time.count());
    if (key.ease) text += "ease = true\n";
    if (!key.pace.empty()) text += fmt::format("pace = \"{}\"\n", fmt::join(key.pace, " "));
    text += scene_changes(key.scene, before, "key.");
    before = &key.scene;
  }
  in_context("the film is too large for a file", [&] { return toml_settings(decoded(text)); });
  return text;
}

Film film_from_toml(std::string_view text) { return *read_film(decoded(text)).film; }

}  // namespace mandelscope
