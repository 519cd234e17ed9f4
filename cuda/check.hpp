#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <string>
#include <type_traits>

#include "render/errors.hpp"

namespace mandelscope {

/// Throws unless `status` is success. `doing` completes "CUDA failed while …".
inline void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // or the next launch would be blamed for it
  const std::string message = std::string("CUDA failed while ") + doing + ": " + cudaGetErrorString(status);
  if (status == cudaErrorMemoryAllocation) throw OutOfMemory(message);
  throw DeviceError(message);
}

/// For destructors, which have nobody to tell. A fault that lasts shows again at the next `check`.
inline void forget(cudaError_t status) {
  if (status != cudaSuccess) cudaGetLastError();
}

template <auto release>
struct Releaser {
  template <class Handle>
  void operator()(Handle handle) const {
    forget(release(handle));
  }
};

/// Owns a CUDA handle.
template <class Handle, auto release>
using Owner = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<release>>;

}  // namespace mandelscope
