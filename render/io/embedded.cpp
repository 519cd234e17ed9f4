#include "render/io/embedded.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace mandelscope {

std::string_view embedded_file(EmbeddedFolder folder, std::string_view name) {
  const auto file = std::ranges::find(folder, name, &EmbeddedFile::name);
  if (file == folder.end()) throw std::out_of_range("no embedded file is named " + std::string(name));
  return file->bytes;
}

}  // namespace mandelscope
