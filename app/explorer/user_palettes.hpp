#pragma once

#include <filesystem>
#include <vector>

#include "app/explorer/messages.hpp"
#include "render/scene/palette.hpp"

namespace mandelscope {

/// The gradients that the user has kept, a file each.
class UserPalettes {
 public:
  UserPalettes(std::filesystem::path folder, Messages& messages);

  /// In order of name. A file that cannot be read is reported and kept.
  const std::vector<Palette>& all();
  /// Throws InputError for a name that cannot be a file's.
  std::filesystem::path file_of(std::string_view name) const;
  /// Replaces any palette of the same name.
  void keep(const Palette& palette);
  void remove(std::string_view name);

 private:
  std::filesystem::path folder_;
  Messages& messages_;
  std::vector<std::filesystem::path> files_;  ///< That `palettes_` were read from.
  std::vector<Palette> palettes_;
};

}  // namespace mandelscope
