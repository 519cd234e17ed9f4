#include "render/io/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>
#include <utility>

#include "render/io/text.hpp"

namespace mandelscope {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void fail(const fs::path& path,
                       const std::string& cause = std::generic_category().message(errno)) {
  throw IoError(fmt::format("cannot write {}: {}", printable(path.string()), cause));
}

/// `a.png` as `a-2.png`, and `a.mandel.toml` as `a-2.mandel.toml`.
fs::path numbered(const fs::path& path, int number) {
  const fs::path stem = lower_case(path.extension().string()) == ".toml" ? path.stem().stem() : path.stem();
  std::string name = path.filename().string();
  return path.parent_path() / name.insert(stem.string().size(), fmt::format("-{}", number));
}

/// Renames unless `to` exists, in one step. Sets errno on failure.
bool rename_to_free_name(const fs::path& from, const fs::path& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
  // NFS lacks the flag, but has hard links.
  return errno == EINVAL && link(from.c_str(), to.c_str()) == 0 && unlink(from.c_str()) == 0;
}

}  // namespace

OutputFile::OutputFile(fs::path path, IfExists if_exists) : path_(std::move(path)), if_exists_(if_exists) {
  struct stat old {};
  const bool found = stat(path_.c_str(), &old) == 0;
  if (!found && errno != ENOENT) fail(path_);
  const bool replaces = found && if_exists == IfExists::replace;
  if (replaces && !S_ISREG(old.st_mode)) fail(path_, "something other than a file has this name");
  if (replaces && is_symlink(path_)) path_ = canonical(path_);

  const std::string name =
      fmt::format(".mandelscope-{}-{:08x}{}", getpid(), std::random_device()(), path_.extension().string());
  temporary_ = path_.parent_path() / name;
  descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail(path_);
  if (replaces) fchmod(descriptor_, (old.st_mode & 0777) | S_IWUSR);
}

OutputFile::~OutputFile() {
  close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(position_));
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) fail(path_);
    bytes.remove_prefix(static_cast<std::size_t>(written));
    position_ += static_cast<std::uint64_t>(written);
  }
}

fs::path OutputFile::commit() {
  // Some file systems report a full disk only now, and a power cut must not leave the name on an empty file.
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail(path_);
  fs::path name = path_;
  if (if_exists_ == IfExists::replace) {
    if (std::rename(temporary_.c_str(), name.c_str()) != 0) fail(name);
  } else {
    for (int number = 2; !rename_to_free_name(temporary_, name); ++number) {
      if (errno != EEXIST) fail(name);
      name = numbered(path_, number);
    }
  }
  temporary_.clear();
  return name;
}

fs::path write_file(const fs::path& path, std::string_view bytes, IfExists if_exists) {
  OutputFile file(path, if_exists);
  file.write(bytes);
  return file.commit();
}

}  // namespace mandelscope
