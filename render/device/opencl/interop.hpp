#pragma once

#include "render/device/opencl/address_space.hpp"
#include "render/device/opencl/target.hpp"

namespace mandelscope::opencl {

/// A context for the device. If an OpenGL context is current on this thread, and the driver can, the two
/// share their buffers. OpenCL offers that only at this moment.
Context context_for(const Target& target);

/// As Backend::share_pixel_buffer.
std::unique_ptr<SharedPixelBuffer> share_pixel_buffer(unsigned buffer_name, const Target& target,
                                                      cl_context context, cl_command_queue queue,
                                                      AddressSpace& space);

}  // namespace mandelscope::opencl
