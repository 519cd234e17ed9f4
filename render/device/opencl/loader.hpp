#pragma once

// OpenCL 1.2 serves for everything but SPIR-V.
#define CL_TARGET_OPENCL_VERSION 210
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_gl.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

namespace mandelscope::opencl {

/// The functions of the system's ICD loader. It is opened at run time, so the program starts without one. It
/// is never closed, since drivers leave threads running.
class Loader {
  void* library_ = open();

  static void* open();
  void* symbol(const char* name) const;

 public:
#define MANDELSCOPE_FUNCTION(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(symbol(#name))
  MANDELSCOPE_FUNCTION(clBuildProgram);
  MANDELSCOPE_FUNCTION(clCreateBuffer);
  MANDELSCOPE_FUNCTION(clCreateCommandQueue);
  MANDELSCOPE_FUNCTION(clCreateContext);
  MANDELSCOPE_FUNCTION(clCreateFromGLBuffer);
  MANDELSCOPE_FUNCTION(clCreateKernel);
  MANDELSCOPE_FUNCTION(clCreateProgramWithBinary);
  MANDELSCOPE_FUNCTION(clCreateProgramWithIL);
  MANDELSCOPE_FUNCTION(clEnqueueAcquireGLObjects);
  MANDELSCOPE_FUNCTION(clEnqueueMapBuffer);
  MANDELSCOPE_FUNCTION(clEnqueueNDRangeKernel);
  MANDELSCOPE_FUNCTION(clEnqueueReadBuffer);
  MANDELSCOPE_FUNCTION(clEnqueueReleaseGLObjects);
  MANDELSCOPE_FUNCTION(clEnqueueUnmapMemObject);
  MANDELSCOPE_FUNCTION(clEnqueueWriteBuffer);
  MANDELSCOPE_FUNCTION(clFinish);
  MANDELSCOPE_FUNCTION(clGetDeviceIDs);
  MANDELSCOPE_FUNCTION(clGetDeviceInfo);
  MANDELSCOPE_FUNCTION(clGetEventProfilingInfo);
  MANDELSCOPE_FUNCTION(clGetKernelWorkGroupInfo);
  MANDELSCOPE_FUNCTION(clGetMemObjectInfo);
  MANDELSCOPE_FUNCTION(clGetPlatformIDs);
  MANDELSCOPE_FUNCTION(clGetPlatformInfo);
  MANDELSCOPE_FUNCTION(clGetProgramBuildInfo);
  MANDELSCOPE_FUNCTION(clGetProgramInfo);
  MANDELSCOPE_FUNCTION(clReleaseCommandQueue);
  MANDELSCOPE_FUNCTION(clReleaseContext);
  MANDELSCOPE_FUNCTION(clReleaseEvent);
  MANDELSCOPE_FUNCTION(clReleaseKernel);
  MANDELSCOPE_FUNCTION(clReleaseMemObject);
  MANDELSCOPE_FUNCTION(clReleaseProgram);
  MANDELSCOPE_FUNCTION(clRetainCommandQueue);
  MANDELSCOPE_FUNCTION(clSetKernelArg);
#undef MANDELSCOPE_FUNCTION
};

/// Throws DeviceError if there is none.
const Loader& loader();

/// Throws OutOfMemory or DeviceError for anything but success.
void check(cl_int status, std::string_view doing);

template <auto release>
struct Releaser {
  void operator()(auto* handle) const { (loader().*release)(handle); }
};
template <class Handle, auto release>
using Owner = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<release>>;

using Context = Owner<cl_context, &Loader::clReleaseContext>;
using Queue = Owner<cl_command_queue, &Loader::clReleaseCommandQueue>;
using MemoryObject = Owner<cl_mem, &Loader::clReleaseMemObject>;
using Program = Owner<cl_program, &Loader::clReleaseProgram>;
using Kernel = Owner<cl_kernel, &Loader::clReleaseKernel>;
using Event = Owner<cl_event, &Loader::clReleaseEvent>;

/// Calls one of the functions that return a handle and put their status in a last argument.
template <class Result>
Result created(std::string_view doing, auto create, auto... arguments) {
  cl_int status = CL_SUCCESS;
  Result result(create(arguments..., &status));
  check(status, doing);
  return result;
}

/// What one of the clGet…Info functions says; zero or empty if it will not.
template <class Value>
Value queried(auto query, auto... subject) {
  Value value{};
  if constexpr (std::is_same_v<Value, std::string>) {
    std::size_t bytes = 0;
    if (query(subject..., 0, nullptr, &bytes) != CL_SUCCESS) return {};
    value.resize(bytes);
    if (query(subject..., bytes, value.data(), nullptr) != CL_SUCCESS) return {};
    return value.substr(0, value.find('\0'));
  } else {
    return query(subject..., sizeof value, &value, nullptr) == CL_SUCCESS ? value : Value{};
  }
}

}  // namespace mandelscope::opencl
