#pragma once

#include <deque>
#include <span>

#include "render/device/opencl/argument_block.hpp"
#include "render/device/opencl/kernel_library.hpp"
#include "render/time.hpp"

namespace mandelscope::opencl {

/// Copies and launches, which take effect in order.
class CommandQueue {
 public:
  CommandQueue(cl_context context, cl_device_id device);
  CommandQueue(const CommandQueue&) = delete;
  CommandQueue& operator=(const CommandQueue&) = delete;
  ~CommandQueue() { loader().clFinish(queue_.get()); }

  cl_command_queue handle() const { return queue_.get(); }

  /// Host memory that the device reaches at full speed. It may outlive the queue.
  Memory pinned(std::size_t bytes);

  /// Returns once `from` may change.
  void write(const Place& to, std::span<const std::byte> from);
  /// Returns once all earlier work is done and the bytes have arrived.
  void read(std::span<std::byte> to, const Place& from);
  void finish();

  /// Runs enough work-groups of the shape `group` to cover `threads`.
  Event launch(cl_kernel kernel, const ArgumentBlock& arguments, Size threads, Size group);

 private:
  cl_context context_;
  Queue queue_;
  MemoryObject block_;
  std::deque<std::vector<std::byte>> staged_;  ///< What queued writes have yet to read.
};

/// How long a finished launch ran. Nothing if the driver does not say.
std::optional<Milliseconds> duration_of(const Event& launch);

}  // namespace mandelscope::opencl
