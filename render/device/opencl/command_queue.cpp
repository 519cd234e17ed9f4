#include "render/device/opencl/command_queue.hpp"

#include <array>

namespace mandelscope::opencl {

CommandQueue::CommandQueue(cl_context context, cl_device_id device)
    : context_(context),
      queue_(created<Queue>("starting", loader().clCreateCommandQueue, context, device,
                            CL_QUEUE_PROFILING_ENABLE)),
      block_(created<MemoryObject>("starting", loader().clCreateBuffer, context, CL_MEM_READ_ONLY,
                                   ArgumentBlock::most_bytes, nullptr)) {}

Memory CommandQueue::pinned(std::size_t bytes) {
  bytes = std::max<std::size_t>(bytes, 1);
  auto buffer = created<MemoryObject>("pinning host memory", loader().clCreateBuffer, context_,
                                      CL_MEM_ALLOC_HOST_PTR, bytes, nullptr);
  auto* const mapped =
      created<void*>("pinning host memory", loader().clEnqueueMapBuffer, handle(), buffer.get(), CL_TRUE,
                     CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, nullptr, nullptr);
  loader().clRetainCommandQueue(handle());
  return {static_cast<std::byte*>(mapped),
          [queue = Queue(handle()), buffer = std::move(buffer)](std::byte* address) {
            loader().clEnqueueUnmapMemObject(queue.get(), buffer.get(), address, 0, nullptr, nullptr);
            loader().clFinish(queue.get());
          }};
}

void CommandQueue::write(const Place& to, std::span<const std::byte> from) {
  if (from.empty()) return;
  // Copying a few bytes is quicker than waiting for the device.
  const bool waits = from.size() > ArgumentBlock::most_bytes;
  constexpr std::size_t most_staged = 256;
  if (staged_.size() >= most_staged) finish();
  if (!waits) from = staged_.emplace_back(from.begin(), from.end());
  check(loader().clEnqueueWriteBuffer(handle(), to.buffer, waits ? CL_TRUE : CL_FALSE, to.offset, from.size(),
                                      from.data(), 0, nullptr, nullptr),
        "copying to the device");
}

void CommandQueue::read(std::span<std::byte> to, const Place& from) {
  if (to.empty()) return finish();
  check(loader().clEnqueueReadBuffer(handle(), from.buffer, CL_TRUE, from.offset, to.size(), to.data(), 0,
                                     nullptr, nullptr),
        "copying from the device");
  staged_.clear();
}

void CommandQueue::finish() {
  check(loader().clFinish(handle()), "running a kernel");
  staged_.clear();
}

Event CommandQueue::launch(cl_kernel kernel, const ArgumentBlock& arguments, Size threads, Size group) {
  cl_mem block = block_.get();
  write({block}, arguments.bytes);
  cl_uint count = 0;
  const auto pass = [&](std::size_t bytes, const void* value) {
    check(loader().clSetKernelArg(kernel, count++, bytes, value), "passing a kernel its arguments");
  };
  pass(sizeof(cl_mem), &block);
  pass(sizeof arguments.words, &arguments.words);
  pass((arguments.words + arguments.words % 2) * ArgumentBlock::word_bytes, nullptr);
  // A slot that is not used gets the block, so that no driver has to cope with a null buffer.
  for (std::size_t slot = 0; slot < most_buffers; ++slot)
    pass(sizeof(cl_mem), slot < arguments.buffers.size() ? &arguments.buffers[slot] : &block);

  const std::array local{static_cast<std::size_t>(group.width), static_cast<std::size_t>(group.height)};
  const std::array global{(threads.width + local[0] - 1) / local[0] * local[0],
                          (threads.height + local[1] - 1) / local[1] * local[1]};
  cl_event event = nullptr;
  check(loader().clEnqueueNDRangeKernel(handle(), kernel, 2, nullptr, global.data(), local.data(), 0, nullptr,
                                        &event),
        "launching a kernel");
  return Event(event);
}

std::optional<Milliseconds> duration_of(const Event& launch) {
  const auto start =
      queried<cl_ulong>(loader().clGetEventProfilingInfo, launch.get(), CL_PROFILING_COMMAND_START);
  const auto end =
      queried<cl_ulong>(loader().clGetEventProfilingInfo, launch.get(), CL_PROFILING_COMMAND_END);
  // No launch takes under a microsecond. Some drivers answer with a counter that is not a time.
  if (start == 0 || end < start + 1000) return std::nullopt;
  return std::chrono::nanoseconds(end - start);
}

}  // namespace mandelscope::opencl
