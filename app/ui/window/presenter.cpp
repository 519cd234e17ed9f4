#include "app/ui/window/presenter.hpp"

#include <fmt/core.h>
#include <glad/gl.h>

#include <cassert>

#include "render/errors.hpp"

namespace mandelscope {
namespace {

GLsizeiptr bytes_of(Size size) { return size.area() * GLsizeiptr{sizeof(Rgba8)}; }

/// While a pixel buffer is bound, every texture upload reads from it, ImGui's too.
class BoundBuffer {
 public:
  explicit BoundBuffer(const GlObject& buffer) { glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer.name()); }
  BoundBuffer(const BoundBuffer&) = delete;
  BoundBuffer& operator=(const BoundBuffer&) = delete;
  ~BoundBuffer() { glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0); }
};

struct Unmap {
  void operator()(void* /*pixels*/) const { glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER); }
};

}  // namespace

Presenter::Presenter(Backend& backend, Size size, std::optional<Route> forced)
    : may_share_(forced != Route::host_copy) {
  prepare(backend, size);
  if (forced && route_ != forced) {
    throw DeviceError(fmt::format("the route '{}' does not work with this display and device; '{}' does",
                                  name_of(*forced, backend.info()), name_of(route_, backend.info())));
  }
}

void Presenter::prepare(Backend& backend, Size size) {
  release_backend();
  has_picture_ = false;
  glBindTexture(GL_TEXTURE_2D, texture_.name());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  {
    const BoundBuffer bound(buffer_);
    glBufferData(GL_PIXEL_UNPACK_BUFFER, bytes_of(size), nullptr, GL_STREAM_DRAW);
  }
  glFinish();  // as at the end of every frame, since OpenCL does not wait for OpenGL
  const bool on_gpu = backend.info().is_gpu;
  if (on_gpu && may_share_) shared_ = backend.share_pixel_buffer(buffer_.name());
  if (on_gpu && !shared_) pinned_ = backend.allocate_host(static_cast<std::size_t>(bytes_of(size)));
  route_ = shared_ ? Route::interop : on_gpu ? Route::host_copy : Route::cpu;
  size_ = size;
}

void Presenter::release_backend() {
  shared_.reset();
  pinned_.reset();
  size_ = {};
}

void Presenter::present(LiveView& view, Backend& backend, Size size) {
  if (size != size_) prepare(backend, size);
  fill_buffer(view, backend);
  const BoundBuffer bound(buffer_);
  glBindTexture(GL_TEXTURE_2D, texture_.name());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  has_picture_ = true;
}

void Presenter::fill_buffer(LiveView& view, Backend& backend) {
  assert((shared_ != nullptr) == (route_ == Route::interop));
  assert((pinned_ != nullptr) == (route_ == Route::host_copy));
  if (route_ == Route::interop) {
    shared_->write([&](Rgba8* pixels) { view.paint(pixels); });
    return;
  }
  const BoundBuffer bound(buffer_);
  if (pinned_) {
    view.read({reinterpret_cast<Rgba8*>(pinned_.get()), static_cast<std::size_t>(size_.area())});
    glBufferSubData(GL_PIXEL_UNPACK_BUFFER, 0, bytes_of(size_), pinned_.get());
    return;
  }
  const std::unique_ptr<void, Unmap> mapped(glMapBufferRange(
      GL_PIXEL_UNPACK_BUFFER, 0, bytes_of(size_), GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT));
  if (!mapped) throw OutOfMemory("OpenGL has no memory for a picture of this size");
  view.paint(static_cast<Rgba8*>(mapped.get()));
  backend.finish();
}

void Presenter::draw(Size framebuffer, Rect area) const {
  if (!has_picture_ || area.size() != framebuffer) glClear(GL_COLOR_BUFFER_BIT);
  if (!has_picture_) return;
  glViewport(area.x, framebuffer.height - area.y - area.height, area.width, area.height);
  glUseProgram(program_.name());
  glUniform2i(glGetUniformLocation(program_.name(), "corner"), area.x, area.y);
  glBindVertexArray(vertices_.name());
  glBindTexture(GL_TEXTURE_2D, texture_.name());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace mandelscope
