#include "render/device/opencl/devices.hpp"

#include <fmt/core.h>

#include <mutex>

#include "render/device/opencl/target.hpp"

namespace mandelscope {
namespace opencl {
namespace {

constexpr std::string_view drivers =
    "intel-opencl-icd for an Intel GPU, mesa-opencl-icd for an AMD one, or nvidia-opencl-icd";
constexpr std::string_view rusticl_setting =
    "RUSTICL_ENABLE=radeonsi for an AMD GPU, or =iris for an Intel one";

template <class Handle>
std::vector<Handle> listed(auto list, auto... subject) {
  cl_uint count = 0;
  if (list(subject..., 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Handle> handles(count);
  if (list(subject..., count, handles.data(), nullptr) != CL_SUCCESS) return {};
  return handles;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Sets the form of the device's modules. Returns why there is none, if so.
std::string choose_form(Target& target, std::string_view platform) {
  // ROCm accepts SPIR-V that it cannot run, so the device has to declare it. The call came with OpenCL 2.1.
  if (contains(target.fact<std::string>(CL_DEVICE_IL_VERSION), "SPIR-V") &&
      target.fact<std::string>(CL_DEVICE_VERSION) >= "OpenCL 2.1") {
    target.form = ModuleForm::spirv;
  } else if (contains(platform, "NVIDIA")) {
    target.form = ModuleForm::ptx;
    if (!has_modules(target.form))
      return "this program has no PTX modules; install libclc-15 and build again";
  } else if (platform == "Portable Computing Language" &&
             contains(target.fact<std::string>(CL_DEVICE_EXTENSIONS), "cl_khr_spir")) {
    target.form = ModuleForm::spir;
  } else if (contains(target.fact<std::string>(CL_DEVICE_VENDOR), "Intel")) {
    return "its driver takes no SPIR-V; install intel-opencl-icd";
  } else {
    return fmt::format("its driver takes no SPIR-V; install mesa-opencl-icd 25 or later, and set {}",
                       rusticl_setting);
  }
  return {};
}

Target examined(cl_platform_id platform, std::string_view platform_name, cl_device_id id, int index) {
  Target target;
  target.platform = platform;
  target.id = id;
  target.index = index;
  target.name = target.fact<std::string>(CL_DEVICE_NAME);
  target.driver = target.fact<std::string>(CL_DRIVER_VERSION);
  target.is_gpu = (target.fact<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0;
  target.compute_units = static_cast<int>(target.fact<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS));
  target.memory_bytes = target.fact<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  target.has_doubles = target.fact<cl_device_fp_config>(CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
  // NVIDIA's driver 580 names cl_khr_gl_event, but not cl_khr_gl_sharing, on which that builds.
  target.can_share = contains(target.fact<std::string>(CL_DEVICE_EXTENSIONS), "cl_khr_gl_");
  if (target.fact<cl_bool>(CL_DEVICE_AVAILABLE) == CL_FALSE) {
    target.unusable = "its driver says that it is not available";
  } else if (target.fact<cl_uint>(CL_DEVICE_ADDRESS_BITS) != 64 ||
             target.fact<cl_bool>(CL_DEVICE_ENDIAN_LITTLE) == CL_FALSE) {
    target.unusable = "the kernels need a little-endian device with 64-bit addresses";
  } else {
    target.unusable = choose_form(target, platform_name);
  }
  return target;
}

/// Also adds each device to `targets`.
OpenClSurvey take_survey(std::vector<Target>& targets) {
  // Drivers start up in their first call, and PoCL 3 shows no devices to a second thread meanwhile.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  OpenClSurvey survey;
  for (cl_platform_id id : listed<cl_platform_id>(loader().clGetPlatformIDs)) {
    OpenClPlatform& platform = survey.platforms.emplace_back();
    platform.name = queried<std::string>(loader().clGetPlatformInfo, id, CL_PLATFORM_NAME);
    for (cl_device_id device : listed<cl_device_id>(loader().clGetDeviceIDs, id, CL_DEVICE_TYPE_ALL)) {
      targets.push_back(examined(id, platform.name, device, static_cast<int>(targets.size())));
      platform.devices.push_back(static_cast<const OpenClDevice&>(targets.back()));
    }
    if (!platform.devices.empty()) continue;
    platform.absence =
        platform.name == "rusticl"
            ? fmt::format("it shows no device unless asked: set {}", rusticl_setting)
            : "it finds no device; if it should, see that this user may write to /dev/dri/renderD*";
  }
  if (survey.platforms.empty())
    survey.absence = fmt::format("no OpenCL driver is installed; install {}", drivers);
  return survey;
}

}  // namespace

Target target_of(int index) {
  std::vector<Target> targets;
  take_survey(targets);
  if (index < 0 || index >= std::ssize(targets))
    throw DeviceError(fmt::format("there is no OpenCL device {}", index));
  const Target& target = targets[index];
  if (!target.unusable.empty())
    throw DeviceError(fmt::format("{} cannot be used: {}", target.name, target.unusable));
  return target;
}

}  // namespace opencl

OpenClSurvey list_opencl_devices() {
  try {
    std::vector<opencl::Target> targets;
    return opencl::take_survey(targets);
  } catch (const DeviceError& error) {
    return {.absence = error.what()};
  }
}

}  // namespace mandelscope
