#include "app/ui/window/gui.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <bit>

#include "app/ui/widgets/theme.hpp"

namespace mandelscope {
namespace {

/// Hands an event to ImGui's own GLFW callbacks.
struct ImGuiEventForwarder {
  GLFWwindow* window;

  void operator()(const KeyEvent& event) const {
    // Outside a field, Tab hides the panels; ImGui would take it to the first field.
    if (event.key == GLFW_KEY_TAB && event.action != GLFW_RELEASE && !ImGui::GetIO().WantCaptureKeyboard)
      return;
    // From 1.87 on, ImGui looks a key up in the layout itself.
    const int key = IMGUI_VERSION_NUM >= 18700 ? event.physical_key : event.key;
    if (key == GLFW_KEY_UNKNOWN) return;
    ImGui_ImplGlfw_KeyCallback(window, key, event.scancode, event.action, event.modifiers);
    restore(event.modifiers);
  }
  void operator()(const TextEvent& event) const { ImGui_ImplGlfw_CharCallback(window, event.character); }
  void operator()(const ButtonEvent& event) const {
    ImGui_ImplGlfw_MouseButtonCallback(window, event.button, event.action, event.modifiers);
    restore(event.modifiers);
  }
  void operator()([[maybe_unused]] const MoveEvent& event) const {
#if IMGUI_VERSION_NUM >= 18700  // before that, it asks GLFW itself
    ImGui_ImplGlfw_CursorPosCallback(window, event.position.x, event.position.y);
#endif
  }
  void operator()(const ScrollEvent& event) const {
    ImGui_ImplGlfw_ScrollCallback(window, event.notches.x, event.notches.y);
  }
  void operator()(const HoverEvent& event) const {
    ImGui_ImplGlfw_CursorEnterCallback(window, event.inside ? 1 : 0);
  }
  void operator()(const FocusEvent& event) const {
    ImGui_ImplGlfw_WindowFocusCallback(window, event.focused ? 1 : 0);
  }
  void operator()(const DropEvent& /*event*/) const {}
  void operator()(const CloseEvent& /*event*/) const {}

  /// Newer callbacks ask which modifiers are held now, which may not be those of an event that has waited.
  static void restore([[maybe_unused]] int modifiers) {
#if IMGUI_VERSION_NUM >= 18900
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, (modifiers & GLFW_MOD_CONTROL) != 0);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, (modifiers & GLFW_MOD_SHIFT) != 0);
#endif
  }
};

GlObject upload(const Picture& picture) {
  GlObject texture = make_texture();
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, picture.size.width, picture.size.height, 0, GL_RGB,
               GL_UNSIGNED_BYTE, picture.rgb8.data());
  return texture;
}

// Before 1.88, ImGui overwrites its two buffers for each window, while the last is still being drawn. That
// stalls NVIDIA's driver for milliseconds now and then. So each window's draws end by giving up the buffers.
void orphan_buffers(const ImDrawList* /*list*/, const ImDrawCmd* /*command*/) {
  for (const GLenum target : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER}) {
    GLint bytes = 0;
    glGetBufferParameteriv(target, GL_BUFFER_SIZE, &bytes);
    glBufferData(target, bytes, nullptr, GL_STREAM_DRAW);
  }
}

}  // namespace

Gui::Gui(Window& window) : window_(window) { start(); }

Gui::~Gui() { stop(); }

void Gui::start() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;               // the layout is fixed, so there is nothing to store
  io.ConfigInputTextCursorBlink = false;  // blinking would keep the loop awake
#if IMGUI_VERSION_NUM >= 18700
  io.ConfigInputTrickleEventQueue = false;  // the window deals events out to frames already
#endif
  content_scale_ = window_.content_scale();
  fonts_.install(content_scale_);
  apply_theme(content_scale_, static_cast<float>(window_.pixel_ratio().x));
  ImGui_ImplGlfw_InitForOpenGL(window_.handle(), false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

void Gui::stop() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Gui::reload_fonts() {
  fonts_.install(content_scale_);
#if IMGUI_VERSION_NUM < 19200  // from then on, ImGui keeps its textures up to date itself
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

void Gui::begin_frame(std::span<const Event> events) {
  // ImGui can scale a style only once, so another scale takes a new context.
  if (window_.content_scale() != content_scale_) {
    stop();
    start();
  } else if (fonts_.are_stale()) {
    reload_fonts();
  }
  std::erase_if(uploads_, [](const Upload& entry) { return entry.picture.expired(); });
  for (const Event& event : events) std::visit(ImGuiEventForwarder{window_.handle()}, event);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  if (IMGUI_VERSION_NUM < 18700) replay_mouse(events);
  ImGui::NewFrame();
}

// Before 1.87, ImGui asks GLFW about the mouse. After a slow frame, the answer is ahead of the events, and a
// click would land where the pointer has gone since.
void Gui::replay_mouse(std::span<const Event> events) {
  for (const Event& event : events) {
    if (const auto* move = std::get_if<MoveEvent>(&event)) pointer_ = move->position;
    if (const auto* click = std::get_if<ButtonEvent>(&event))
      buttons_down_.set(static_cast<std::size_t>(click->button), click->action == GLFW_PRESS);
  }
  ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsMousePosValid()) io.MousePos = {pointer_.x, pointer_.y};
  for (std::size_t button = 0; button < std::size(io.MouseDown); ++button)
    io.MouseDown[button] = buttons_down_[button];
}

void Gui::end_frame() {
  ImGui::Render();
  ImDrawData& data = *ImGui::GetDrawData();
  if (IMGUI_VERSION_NUM < 18800) {
    ImDrawCmd last;
    last.UserCallback = orphan_buffers;
    for (int i = 0; i < data.CmdListsCount; ++i) data.CmdLists[i]->CmdBuffer.push_back(last);
  }
  ImGui_ImplOpenGL3_RenderDrawData(&data);
}

ImTextureID Gui::texture_of(const std::shared_ptr<const Picture>& picture) {
  auto entry = std::ranges::find(uploads_, picture, [](const Upload& each) { return each.picture.lock(); });
  if (entry == uploads_.end()) entry = uploads_.insert(entry, {picture, upload(*picture)});
  return std::bit_cast<ImTextureID>(
      std::uintptr_t{entry->texture.name()});  // a pointer or a number, by version
}

}  // namespace mandelscope
