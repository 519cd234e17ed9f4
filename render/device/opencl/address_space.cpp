#include "render/device/opencl/address_space.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace mandelscope::opencl {

Memory AddressSpace::allocate(std::size_t bytes) {
  return adopt(created<MemoryObject>(fmt::format("taking {} MiB of the device's memory", bytes >> 20),
                                     loader().clCreateBuffer, context_, CL_MEM_READ_WRITE,
                                     std::max<std::size_t>(bytes, 1), nullptr),
               bytes);
}

Memory AddressSpace::adopt(MemoryObject buffer, std::size_t bytes) {
  std::uintptr_t start = 0;
  {
    constexpr std::size_t page = 4096;
    const std::lock_guard lock(mutex_);
    start = next_;
    next_ += (bytes / page + 1) * page;
    ranges_.emplace(start, Range{std::move(buffer), bytes});
  }
  return {reinterpret_cast<std::byte*>(start), [this, start](std::byte* /*address*/) {
            const std::lock_guard lock(mutex_);
            ranges_.erase(start);  // the driver keeps a buffer until its queued work is done
          }};
}

Place AddressSpace::place_of(const void* address) const {
  const auto number = reinterpret_cast<std::uintptr_t>(address);
  const std::lock_guard lock(mutex_);
  const auto after = ranges_.upper_bound(number);
  if (after == ranges_.begin()) return {};
  const auto& [start, range] = *std::prev(after);
  return number - start <= range.bytes ? Place{range.buffer.get(), number - start, range.bytes} : Place{};
}

HostView::~HostView() {
  // If the device has failed, the next call says so.
  for (const auto& [buffer, bytes] : buffers_)
    loader().clEnqueueUnmapMemObject(queue_, buffer, bytes, 0, nullptr, nullptr);
}

void* HostView::mapped(const void* address) {
  const Place place = space_.place_of(address);
  if (place.buffer == nullptr) return nullptr;
  if (!buffers_.contains(place.buffer)) {
    auto* const bytes = static_cast<std::byte*>(created<void*>(
        "lending memory to the CPU", loader().clEnqueueMapBuffer, queue_, place.buffer, CL_TRUE,
        CL_MAP_READ | CL_MAP_WRITE, 0, std::max<std::size_t>(place.buffer_bytes, 1), 0, nullptr, nullptr));
    buffers_.emplace(place.buffer, bytes);
  }
  return buffers_.at(place.buffer) + place.offset;
}

}  // namespace mandelscope::opencl
