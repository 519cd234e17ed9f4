#include "render/device/opencl/interop.hpp"

#include <dlfcn.h>

#include <vector>

namespace mandelscope::opencl {
namespace {

using Properties = std::vector<cl_context_properties>;

/// Calls a function such as glXGetCurrentContext. Gives 0 if the window has not loaded its library.
cl_context_properties current(const char* library_name, const char* function_name) {
  void* const library = dlopen(library_name, RTLD_LAZY | RTLD_NOLOAD);
  if (library == nullptr) return 0;
  const auto function = reinterpret_cast<void* (*)()>(dlsym(library, function_name));
  void* const handle = function != nullptr ? function() : nullptr;
  dlclose(library);
  return reinterpret_cast<cl_context_properties>(handle);
}

/// Empty if this thread has none.
Properties opengl_context() {
  if (const auto glx = current("libGLX.so.0", "glXGetCurrentContext"))
    return {CL_GL_CONTEXT_KHR, glx, CL_GLX_DISPLAY_KHR, current("libGLX.so.0", "glXGetCurrentDisplay")};
  if (const auto egl = current("libEGL.so.1", "eglGetCurrentContext"))
    return {CL_GL_CONTEXT_KHR, egl, CL_EGL_DISPLAY_KHR, current("libEGL.so.1", "eglGetCurrentDisplay")};
  return {};
}

Context context_with(Properties properties, const Target& target) {
  properties.insert(properties.end(),
                    {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(target.platform), 0});
  return created<Context>("starting", loader().clCreateContext, properties.data(), 1, &target.id, nullptr,
                          nullptr);
}

/// While it lives, the buffer is OpenCL's.
class Acquisition {
 public:
  Acquisition(cl_mem buffer, cl_command_queue queue) : buffer_(buffer), queue_(queue) {
    check(loader().clEnqueueAcquireGLObjects(queue_, 1, &buffer_, 0, nullptr, nullptr),
          "taking the pixel buffer");
  }
  Acquisition(const Acquisition&) = delete;
  Acquisition& operator=(const Acquisition&) = delete;
  // If the device has failed, the next call says so.
  ~Acquisition() {
    loader().clEnqueueReleaseGLObjects(queue_, 1, &buffer_, 0, nullptr, nullptr);
    loader().clFinish(queue_);  // OpenGL does not wait by itself
  }

 private:
  cl_mem buffer_;
  cl_command_queue queue_;
};

class AcquiredBuffer final : public SharedPixelBuffer {
 public:
  AcquiredBuffer(MemoryObject buffer, cl_command_queue queue, AddressSpace& space)
      : buffer_(buffer.get()),
        queue_(queue),
        pixels_(space.adopt(std::move(buffer),
                            queried<std::size_t>(loader().clGetMemObjectInfo, buffer_, CL_MEM_SIZE))) {}

  void write(const std::function<void(Rgba8*)>& fill) override {
    const Acquisition acquisition(buffer_, queue_);
    fill(reinterpret_cast<Rgba8*>(pixels_.get()));
  }

 private:
  cl_mem buffer_;
  cl_command_queue queue_;
  Memory pixels_;
};

}  // namespace

Context context_for(const Target& target) {
  const Properties opengl = target.can_share ? opengl_context() : Properties();
  try {
    return context_with(opengl, target);
  } catch (const DeviceError&) {
    if (opengl.empty()) throw;
    return context_with({}, target);  // another device draws the window
  }
}

std::unique_ptr<SharedPixelBuffer> share_pixel_buffer(unsigned buffer_name, const Target& target,
                                                      cl_context context, cl_command_queue queue,
                                                      AddressSpace& space) {
  if (!target.can_share) return nullptr;
  // The CPU maps it for reading and writing whenever it stands in for a kernel.
  MemoryObject buffer(loader().clCreateFromGLBuffer(context, CL_MEM_READ_WRITE, buffer_name, nullptr));
  if (!buffer) return nullptr;
  try {
    const Acquisition trial(buffer.get(), queue);
  } catch (const DeviceError&) {
    return nullptr;
  }
  return std::make_unique<AcquiredBuffer>(std::move(buffer), queue, space);
}

}  // namespace mandelscope::opencl
