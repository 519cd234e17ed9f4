#pragma once

#include "render/device/opencl/devices.hpp"
#include "render/device/opencl/loader.hpp"
#include "render/device/opencl/modules.hpp"

namespace mandelscope::opencl {

/// A device, with its handles and the form of module that it takes.
struct Target : OpenClDevice {
  cl_platform_id platform = nullptr;
  cl_device_id id = nullptr;
  ModuleForm form = ModuleForm::spirv;
  bool can_share = false;  ///< Its driver can write into OpenGL's buffers.

  template <class Value>
  Value fact(cl_device_info which) const {
    return queried<Value>(loader().clGetDeviceInfo, id, which);
  }
};

/// Throws DeviceError if there is no such device, or if it is unusable.
Target target_of(int index);

}  // namespace mandelscope::opencl
