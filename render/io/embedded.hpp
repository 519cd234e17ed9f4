#pragma once

#include <span>
#include <string_view>

namespace mandelscope {

/// A file compiled into the program by `mandelscope_embed` (vendor/embed.cmake).
struct EmbeddedFile {
  std::string_view name;   ///< Its path below the embedded folder.
  std::string_view bytes;  ///< A zero byte follows them.
};

/// In order of name.
using EmbeddedFolder = std::span<const EmbeddedFile>;

/// Throws std::out_of_range if the folder has no such file.
std::string_view embedded_file(EmbeddedFolder folder, std::string_view name);

}  // namespace mandelscope
