#pragma once

#include <functional>

#include "render/kernel/shade/colour.hpp"

namespace mandelscope {

/// An OpenGL pixel buffer object, which a back end's kernels can write. It must go before the buffer is
/// resized or deleted, and before its back end. Every call, the destructor too, needs the OpenGL context
/// current on its thread.
class SharedPixelBuffer {
 public:
  SharedPixelBuffer() = default;
  SharedPixelBuffer(const SharedPixelBuffer&) = delete;
  SharedPixelBuffer& operator=(const SharedPixelBuffer&) = delete;
  virtual ~SharedPixelBuffer() = default;

  /// Maps the buffer, has `fill` overwrite all of it on the back end, and hands it back to OpenGL. That must
  /// have finished its own work on the buffer.
  virtual void write(const std::function<void(Rgba8*)>& fill) = 0;
};

}  // namespace mandelscope
