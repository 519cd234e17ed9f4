#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace mandelscope {

enum class IfExists {
  replace,
  pick_free_name,  ///< `a.png` becomes `a-2.png`, then `a-3.png`. Safe against other processes too.
};

/// A file that appears whole or not at all. It is written under a temporary name beside `path`, and is
/// removed unless it is committed, so a failure or a full disk leaves an older file as it was.
/// Every member throws IoError, naming the path and the cause.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path, IfExists if_exists = IfExists::replace);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  /// Where the next write goes, in bytes from the start.
  std::uint64_t position() const { return position_; }
  void seek(std::uint64_t position) { position_ = position; }

  /// For a child process that writes the file in our place. It has the same extension.
  const std::filesystem::path& temporary_path() const { return temporary_; }

  /// Gives the file its name, which is returned.
  std::filesystem::path commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path temporary_;  ///< Empty once committed.
  IfExists if_exists_;
  int descriptor_ = -1;
  std::uint64_t position_ = 0;
};

/// Writes a whole file by way of OutputFile, and returns the name that it got.
std::filesystem::path write_file(const std::filesystem::path& path, std::string_view bytes,
                                 IfExists if_exists = IfExists::replace);

}  // namespace mandelscope
