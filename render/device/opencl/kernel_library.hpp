#pragma once

#include <atomic>
#include <future>
#include <map>
#include <mutex>

#include "render/device/opencl/target.hpp"
#include "render/storage/disk_cache.hpp"

namespace mandelscope::opencl {

struct BuiltKernel {
  Program program;
  Kernel kernel;
  int max_threads;  ///< Of a work-group.
};

/// One context's kernels. The driver compiles each when it is first asked for, and what it makes is kept on
/// disk. A failed build is a DeviceError.
class KernelLibrary {
 public:
  /// Both must outlive this.
  KernelLibrary(const Target& target, cl_context context);
  /// Waits for the build that is under way.
  ~KernelLibrary() { is_closing_ = true; }

  const BuiltKernel& wait_for(KernelName name);
  /// Null until another thread has built it. Only the first call for a kernel waits, and briefly.
  const BuiltKernel* if_ready(KernelName name);

 private:
  const std::shared_future<BuiltKernel>& request(KernelName name, std::launch policy);
  BuiltKernel build(KernelName name) const;
  Program from_binary(const std::string& binary) const;
  BuiltKernel compiled(Program program, const std::string& options, KernelName name) const;

  const Target& target_;
  cl_context context_;
  std::string options_;
  DiskCache binaries_;
  std::mutex compiler_;  ///< One build at a time leaves the other cores to the window.
  std::atomic<bool> is_closing_ = false;
  std::map<KernelName, std::shared_future<BuiltKernel>> kernels_;
};

}  // namespace mandelscope::opencl
