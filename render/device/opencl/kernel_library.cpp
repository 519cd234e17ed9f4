#include "render/device/opencl/kernel_library.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/storage/user_folder.hpp"

namespace mandelscope::opencl {
namespace {

/// Empty if the driver gives none.
std::string binary_of(cl_program program) {
  std::string binary(queried<std::size_t>(loader().clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES), '\0');
  char* place = binary.data();
  if (binary.empty() ||
      loader().clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof place, &place, nullptr) != CL_SUCCESS) {
    return {};
  }
  return binary;
}

/// As much of a compiler's log as suits a message.
std::string start_of(std::string log) {
  log.resize(std::min<std::size_t>(log.find_last_not_of(" \n") + 1, 300));
  std::ranges::replace(log, '\n', ' ');
  return log.empty() ? "it does not say why" : log;
}

}  // namespace

KernelLibrary::KernelLibrary(const Target& target, cl_context context)
    : target_(target),
      context_(context),
      binaries_(folder_from("XDG_CACHE_HOME", home_folder() / ".cache") / "mandelscope/opencl", 256 << 20) {
  if ((target.fact<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) !=
      0)
    options_ = "-cl-fp32-correctly-rounded-divide-sqrt";
}

const std::shared_future<BuiltKernel>& KernelLibrary::request(KernelName name, std::launch policy) {
  std::shared_future<BuiltKernel>& kernel = kernels_[name];
  if (!kernel.valid()) {
    kernel = std::async(policy, [this, name] {
      const std::lock_guard lock(compiler_);
      if (is_closing_) throw Cancelled();
      return build(name);
    });
  }
  return kernel;
}

const BuiltKernel& KernelLibrary::wait_for(KernelName name) {
  return request(name, std::launch::deferred).get();
}

const BuiltKernel* KernelLibrary::if_ready(KernelName name) {
  // One from the cache arrives sooner than the CPU could borrow a GPU's buffers.
  const std::chrono::milliseconds patience(kernels_.contains(name) ? 0 : 100);
  const std::shared_future<BuiltKernel>& kernel = request(name, std::launch::async);
  return kernel.wait_for(patience) == std::future_status::timeout ? nullptr : &kernel.get();
}

Program KernelLibrary::from_binary(const std::string& binary) const {
  const std::size_t size = binary.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  return created<Program>("loading a kernel", loader().clCreateProgramWithBinary, context_, 1, &target_.id,
                          &size, &bytes, nullptr);
}

BuiltKernel KernelLibrary::compiled(Program program, const std::string& options, KernelName name) const {
  const cl_int status =
      loader().clBuildProgram(program.get(), 1, &target_.id, options.c_str(), nullptr, nullptr);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    throw DeviceError(fmt::format("the OpenCL driver cannot build the kernel {}: {}", name.text(),
                                  start_of(queried<std::string>(loader().clGetProgramBuildInfo, program.get(),
                                                                target_.id, CL_PROGRAM_BUILD_LOG))));
  }
  check(status, "building a kernel");
  auto kernel = created<Kernel>("loading a kernel", loader().clCreateKernel, program.get(), "run");
  const auto max_threads = queried<std::size_t>(loader().clGetKernelWorkGroupInfo, kernel.get(), target_.id,
                                                CL_KERNEL_WORK_GROUP_SIZE);
  return {std::move(program), std::move(kernel), std::max(static_cast<int>(max_threads), 1)};
}

BuiltKernel KernelLibrary::build(KernelName name) const {
  const std::string module = module_of(name, target_.form);
  std::string origin =
      fmt::format("{}\n{}\n{}\n{}\n{:x}", target_.name, target_.driver,
                  queried<std::string>(loader().clGetPlatformInfo, target_.platform, CL_PLATFORM_VERSION),
                  options_, std::hash<std::string>{}(module));
  const std::string entry = fmt::format("{}-{:016x}", name.text(), std::hash<std::string>{}(origin));
  std::string binary;
  const auto transfer = [&](CheckedFile& file) {
    std::string stored = origin;
    file(stored, binary);
    file.end_section();
    return stored == origin;
  };
  if (binaries_.load(entry, transfer, {})) {
    try {
      return compiled(from_binary(binary), options_, name);
    } catch (const DeviceError&) {
      binaries_.remove(entry);  // a driver may change and keep its version
    }
  }

  Program program = target_.form == ModuleForm::spirv
                        ? created<Program>("loading a kernel", loader().clCreateProgramWithIL, context_,
                                           module.data(), module.size())
                        : from_binary(module);
  BuiltKernel built = compiled(std::move(program),
                               target_.form == ModuleForm::spir ? "-x spir -spir-std=1.2" : options_, name);
  binary = binary_of(built.program.get());
  if (!binary.empty()) binaries_.store(entry, transfer, {});
  return built;
}

}  // namespace mandelscope::opencl
