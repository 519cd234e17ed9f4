#pragma once

#include <string>

#include "app/jobs/workers/devices.hpp"

namespace mandelscope {

/// How pixels reach OpenGL's pixel buffer.
enum class Route {
  interop,    ///< A GPU's kernel writes into it.
  host_copy,  ///< A GPU's pixels are copied through pinned memory.
  cpu,        ///< The CPU back end fills it.
};

inline std::string name_of(Route route, const BackendInfo& info) {
  if (route == Route::cpu) return "CPU";
  return std::string(info.backend == "opencl" ? "OpenCL" : "CUDA") +
         (route == Route::interop ? " interop" : ", host copy");
}

/// The back end that a forced route needs. Either interface to a GPU has both of the GPU's routes.
constexpr BackendKind backend_for(Route route, BackendKind asked) {
  if (route == Route::cpu) return BackendKind::cpu;
  return asked == BackendKind::cpu ? BackendKind::automatic : asked;
}

}  // namespace mandelscope
