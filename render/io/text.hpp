#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace mandelscope {

/// A file's bytes. Throws InputError, naming the file, if it is unreadable or over the limit of 64 MiB.
std::string read_text_file(const std::filesystem::path& path);

}  // namespace mandelscope
