#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "render/scene/film/film.hpp"

namespace mandelscope {

/// One location or palette of a file. Exactly one of `scene`, `palette` and `refusal` is set.
/// Its texts are valid UTF-8 without control characters, but are the file's: never use one as a format.
struct Entry {
  std::string name;
  std::optional<Scene> scene;  ///< Valid.
  std::optional<Palette> palette;
  std::string refusal;       ///< Why this entry cannot be used, such as the name of a formula that we lack.
  bool has_colours = false;  ///< The scene's colouring is the file's own, and not our default.
  /// The file's own palette, where the scene's is a resampling of it that suits only that scene.
  std::optional<Palette> source_palette;
  std::optional<Size> size;          ///< The picture's size, where the file gives one.
  std::vector<std::string> notices;  ///< A line each, such as the ignored settings that change the look.
  std::optional<Film> film;          ///< Valid. `scene` is then its first key's.

  bool usable() const { return refusal.empty(); }
};

/// What a file or a pasted text holds. At least one entry is usable.
struct Document {
  std::string source;  ///< The file's path or "pasted text", for messages.
  std::vector<Entry> entries;
};

/// Opens a scene, a film, another program's location, a palette, or a picture or video that carries one.
/// Throws InputError, naming the file, the line and the cause, if it is unreadable or nothing in it is
/// usable.
Document open_file(const std::filesystem::path& path);

/// The same for text in any of these formats, or for the `Re`, `Im` and `Zoom` lines of a forum post.
/// If `source` has a known extension, that picks the format; otherwise the text itself does.
Document open_text(std::string_view text, std::string source = "pasted text");

/// The entry of this name (or number, from 1). With no name, the first usable one, with a notice that says
/// so if there are several. Throws InputError if there is no such entry or it is not usable.
Entry choose_entry(const Document& document, std::string_view name = {});

/// A built-in palette by name, or else the colours of a palette or location file. The entry's `palette` is
/// set. Throws InputError, listing the built-in names, if it is neither.
Entry open_palette(std::string_view name_or_path, std::string_view entry_name = {});

/// Those of pictures and videos. `open_file` reads only the text that these carry.
inline constexpr std::array<std::string_view, 5> carrier_extensions{".png", ".jpg", ".jpeg", ".exr", ".mp4"};

/// The extensions that `open_file` knows, in lower case with their dot, for an Open dialog.
std::vector<std::string_view> openable_extensions();

}  // namespace mandelscope
