#pragma once

#include <filesystem>
#include <string_view>

#include "app/jobs/descriptor.hpp"

namespace mandelscope {

/// Throws InputError if `output` is a folder or lies in none.
void validate_output(const std::filesystem::path& output);

/// Holds the finished pieces of a job beside its output, for a later run to resume from. Each job has a
/// folder of its own, so a changed option neither uses nor destroys the work of another.
class PartsFolder {
 public:
  /// `job` is a text that differs whenever the pieces would. Throws IoError, also if the job is running.
  PartsFolder(const std::filesystem::path& output, std::string_view job);
  PartsFolder(const PartsFolder&) = delete;
  PartsFolder& operator=(const PartsFolder&) = delete;
  /// Removes the folder if it is empty.
  ~PartsFolder();

  const std::filesystem::path& path() const { return path_; }
  bool holds(std::string_view name) const;
  /// Once the job is done.
  void discard();

 private:
  std::filesystem::path path_;
  Descriptor lock_;
};

}  // namespace mandelscope
