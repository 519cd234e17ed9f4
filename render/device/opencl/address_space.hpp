#pragma once

#include <cstdint>
#include <map>
#include <mutex>

#include "render/device/backend.hpp"
#include "render/device/opencl/loader.hpp"

namespace mandelscope::opencl {

/// Where an address leads. `buffer` is null if it is not in one.
struct Place {
  cl_mem buffer = nullptr;
  std::size_t offset = 0;
  std::size_t buffer_bytes = 0;
};

/// Gives each buffer a range of made-up addresses, so that the engine can do arithmetic on pointers as it
/// does for the other back ends. No range is used twice, and none is memory of the host's.
class AddressSpace {
 public:
  explicit AddressSpace(cl_context context) : context_(context) {}

  Memory allocate(std::size_t bytes);
  Memory adopt(MemoryObject buffer, std::size_t bytes);
  Place place_of(const void* address) const;

 private:
  struct Range {
    MemoryObject buffer;
    std::size_t bytes;
  };

  cl_context context_;
  mutable std::mutex mutex_;  ///< Memory may be released on any thread.
  std::map<std::uintptr_t, Range> ranges_;
  std::uintptr_t next_ = std::uintptr_t{1} << 60;
};

/// Lends buffers to the host for as long as it lives.
class HostView {
 public:
  HostView(const AddressSpace& space, cl_command_queue queue) : space_(space), queue_(queue) {}
  HostView(const HostView&) = delete;
  HostView& operator=(const HostView&) = delete;
  ~HostView();

  /// Makes `pointer` one that the host can follow, once all earlier work is done.
  template <class Value>
  void translate(Value*& pointer) {
    pointer = static_cast<Value*>(mapped(pointer));
  }

 private:
  void* mapped(const void* address);

  const AddressSpace& space_;
  cl_command_queue queue_;
  std::map<cl_mem, std::byte*> buffers_;
};

}  // namespace mandelscope::opencl
