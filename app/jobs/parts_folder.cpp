#include "app/jobs/parts_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <cerrno>
#include <functional>

#include "render/errors.hpp"

namespace mandelscope {

namespace fs = std::filesystem;

void validate_output(const fs::path& output) {
  std::error_code error;
  if (fs::is_directory(output, error)) throw InputError(fmt::format("{} is a folder", output.string()));
  const fs::path folder = output.parent_path();
  if (!folder.empty() && !fs::is_directory(folder, error) && error != std::errc::permission_denied) {
    throw InputError(fmt::format("{}: there is no folder {}", output.string(), folder.string()));
  }
}

PartsFolder::PartsFolder(const fs::path& output, std::string_view job)
    : path_(fmt::format("{}.parts-{:016x}", output.string(), std::hash<std::string_view>{}(job))) {
  std::error_code error;
  fs::create_directory(path_, error);
  if (error) throw IoError(fmt::format("cannot write beside {}: {}", output.string(), error.message()));
  lock_ = Descriptor(open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // Some clusters' file systems have no locks, so only a lock that is held counts.
  if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw IoError(fmt::format("{} is being made by another process", output.string()));
  }
}

PartsFolder::~PartsFolder() { rmdir(path_.c_str()); }

bool PartsFolder::holds(std::string_view name) const {
  std::error_code ignored;
  return fs::exists(path_ / name, ignored);
}

void PartsFolder::discard() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace mandelscope
