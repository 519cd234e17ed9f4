#include "render/io/open.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "render/io/formats.hpp"
#include "render/io/images/carried_text.hpp"
#include "render/io/scene/built_in.hpp"
#include "render/io/scene/film_file.hpp"

namespace mandelscope {
namespace fs = std::filesystem;
namespace {

using Entries = std::vector<Entry>;

/// Three programs end their files in `.toml`, and their keys tell them apart.
Entry read_toml(std::string_view text) {
  const Settings settings = toml_settings(text);
  const auto has_table = [&](std::string_view table) { return settings.has_table(table); };
  if (has_table("key")) return read_film(text);
  if (settings.word("program") == "fraktaler-3" ||
      std::ranges::any_of(std::array{"location", "bailout", "formula", "transform"}, has_table)) {
    return read_fraktaler3(settings);
  }
  return settings.has("real") ? read_rust_fractal(settings) : read_mandelscope(settings);
}

struct Format {
  std::string_view extension;
  Entries (*read)(std::string_view text, const fs::path& folder);
  /// Text without a known extension is in this format if, in lower case and without its spaces, it holds
  /// one of these. "\n" is the start of a line.
  std::vector<std::string_view> marks;
};

template <Entry (*read)(std::string_view)>
Entries single(std::string_view text, const fs::path& /*folder*/) {
  return {read(text)};
}

const std::vector<Format>& formats() {
  static const std::vector<Format> all{{".ggr", single<read_ggr>, {"\ngimpgradient\n"}},
                                       {".xpf", single<read_xaos>, {"\n(view", "(initstate)"}},
                                       {".ugr",
                                        [](std::string_view text, const fs::path&) { return read_ugr(text); },
                                        {"{\ngradient:", "{gradient:"}},
                                       {".par", read_fractint, {"center-mag=", "corners="}},
                                       {".toml",
                                        single<read_toml>,
                                        {"\nversion=", "\n[palette]", "\n[location]", "\nlocation.real=",
                                         "\nlocation.zoom=", "\nreal=\"", "\n[[formula]]", "\n[[key]]"}},
                                       {".kfr",
                                        single<read_kfr>,
                                        {"\niterdiv:", "\nfractaltype:", "\npower:", "\nrotateangle:",
                                         "\nimagpointsup:", "\nusehybridformula:"}},
                                       {".kfp", single<read_kfp>, {}},
                                       {".map", single<read_map>, {}}};
  return all;
}

const Format* format_of(std::string_view text, std::string_view extension) {
  if (const auto named = std::ranges::find(formats(), extension, &Format::extension);
      named != formats().end()) {
    return &*named;
  }
  std::string squeezed = "\n" + lower_case(text);
  std::erase_if(squeezed, [](char c) { return c == ' ' || c == '\t'; });
  for (const Format& format : formats()) {
    if (std::ranges::any_of(format.marks, [&](auto mark) { return contains(squeezed, mark); }))
      return &format;
  }
  return nullptr;
}

/// Text copied from a chat may stand between lines of three backticks, which are blanked.
std::string unfenced(std::string text) {
  for (const Line& line : lines_of(text)) {
    const bool fence = line.text.starts_with("```") && !contains(line.text, " ") && line.text.size() < 12;
    if (fence) std::fill_n(text.begin() + (line.text.data() - text.data()), line.text.size(), ' ');
  }
  return text;
}

/// Makes an entry what its type promises.
void vet(Entry& entry, std::string_view file_name) {
  entry.name = printable(entry.name.empty() ? file_name : entry.name);
  for (std::string& notice : entry.notices) notice = printable(notice);
  try {
    if (entry.palette) validate(Scene{.colouring = {{*entry.palette}}});
    if (entry.scene) validate(*entry.scene);
  } catch (const InputError& error) {
    entry = {.name = entry.name, .refusal = error.what()};
  }
  entry.refusal = printable(entry.refusal);
  if (entry.palette) entry.palette->name = entry.name;
}

/// `path` gives the format, the folder and a name for what has none.
Entries entries_in(std::string_view bytes, const fs::path& path) {
  const std::string text = unfenced(decoded(bytes));
  if (trimmed(text).empty()) throw InputError("it is empty");
  if (lower_case(path.filename().string()).ends_with(film_extension)) {
    Entries film{read_film(text)};
    vet(film.front(), path.stem().stem().string());
    return film;
  }
  const Format* const format = format_of(text, lower_case(path.extension().string()));
  Entries entries =
      format != nullptr ? format->read(text, path.parent_path()) : Entries{read_forum_post(text)};
  if (entries.empty()) throw InputError("it holds no entry of the form name { ... }");

  const std::string file_name =
      lower_case(path.extension().string()) == ".toml" ? path.stem().stem() : path.stem();
  for (Entry& entry : entries) vet(entry, file_name);
  if (std::ranges::any_of(entries, &Entry::usable)) return entries;
  if (entries.size() == 1) throw InputError(entries[0].refusal);
  throw InputError(fmt::format("none of its {} entries can be used; {}: {}", entries.size(),
                               in_quotes(entries[0].name), entries[0].refusal));
}

Document document_of(std::string_view source, std::string_view bytes, const fs::path& path) {
  try {
    return {printable(source), entries_in(bytes, path)};
  } catch (const InputError& error) {
    throw InputError(printable(fmt::format("{}: {}", source, error.what())));
  }
}

/// The text that a picture or a video carries, or nothing if this is neither.
std::optional<std::string> carried_text(const fs::path& path) {
  std::ifstream file = open_input(path);
  std::string magic(8, '\0');
  file.read(magic.data(), std::ssize(magic));
  if (magic.starts_with("v/1\1")) return text_in_exr(path);
  file.clear();  // it may be shorter
  if (magic.ends_with("ftyp")) return text_in_mp4(file.seekg(0));
  if (magic.starts_with("\x89PNG")) return text_in_png(file.seekg(0));
  if (magic.starts_with("\xFF\xD8\xFF")) return text_in_jpeg(file.seekg(0));
  return std::nullopt;
}

const Entry* find_entry(const Entries& entries, std::string_view name) {
  const auto exact = std::ranges::find(entries, name, &Entry::name);
  if (exact != entries.end()) return &*exact;
  const std::string wanted = lower_case(trimmed(name));
  const auto alike = std::ranges::find(entries, wanted, [](const Entry& e) { return lower_case(e.name); });
  if (alike != entries.end()) return &*alike;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (std::to_string(i + 1) == wanted) return &entries[i];
  }
  return nullptr;
}

std::string some_names(const Entries& entries) {
  constexpr std::size_t shown = 12;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(shown, entries.size()); ++i)
    names.push_back(in_quotes(entries[i].name));
  return joined(names) + (entries.size() > shown ? fmt::format(" and {} more", entries.size() - shown) : "");
}

}  // namespace

Document open_file(const fs::path& path) {
  const std::optional<std::string> carried = in_context(path.string(), [&] { return carried_text(path); });
  if (carried) return document_of(path.string(), *carried, path.stem() += ".png");
  return document_of(path.string(), read_text_file(path), absolute(path));
}

Document open_text(std::string_view text, std::string source) { return document_of(source, text, source); }

Entry choose_entry(const Document& document, std::string_view name) {
  const Entries& entries = document.entries;
  if (name.empty()) {
    Entry first = *std::ranges::find_if(entries, &Entry::usable);
    if (entries.size() > 1) {
      first.notices.insert(first.notices.begin(), fmt::format("took {}, the first usable of {} entries",
                                                              in_quotes(first.name), entries.size()));
    }
    return first;
  }
  const Entry* const entry = find_entry(entries, name);
  if (entry == nullptr) {
    throw InputError(fmt::format("{}: it has no entry {}, but has {}", document.source, in_quotes(name),
                                 some_names(entries)));
  }
  if (!entry->usable()) {
    throw InputError(fmt::format("{}: {}: {}", document.source, in_quotes(entry->name), entry->refusal));
  }
  return *entry;
}

Entry open_palette(std::string_view name_or_path, std::string_view entry_name) {
  if (const std::optional<Palette> palette = find_built_in_palette(name_or_path)) {
    return {.name = palette->name, .palette = palette};
  }
  if (std::error_code error; !fs::exists(name_or_path, error)) {
    std::vector<std::string> names;
    for (const BuiltInPalette& built_in : built_in_palettes()) names.push_back(built_in.palette.name);
    throw InputError(
        fmt::format("'{}' is neither a file nor one of {}", printable(name_or_path), joined(names)));
  }
  const Document document = open_file(name_or_path);
  Entry entry = choose_entry(document, entry_name);
  if (entry.scene) {
    if (!entry.has_colours) throw InputError(document.source + ": it holds no colours that can be used");
    entry.palette = entry.source_palette.value_or(entry.scene->colouring.palette);
    entry.scene.reset();
  }
  return entry;
}

std::vector<std::string_view> openable_extensions() {
  std::vector<std::string_view> extensions(carrier_extensions.begin(), carrier_extensions.end());
  for (const Format& format : formats()) extensions.push_back(format.extension);
  return extensions;
}

}  // namespace mandelscope
