#pragma once

#include <stdexcept>
#include <stop_token>

namespace mandelscope {

/// What the user gave cannot be used. The message names the cause. Exit code 2.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A file or a child process failed.
struct IoError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A back end failed and may stay unusable until the process ends.
struct DeviceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A back end's memory cannot hold what was asked for. The back end itself stays usable.
struct OutOfMemory : DeviceError {
  using DeviceError::DeviceError;
};

/// The work was stopped on request.
struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("cancelled") {}
};

inline void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
}

}  // namespace mandelscope
