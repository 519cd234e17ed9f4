#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "app/explorer/route.hpp"
#include "app/jobs/workers/devices.hpp"
#include "render/engine/live/live_view.hpp"
#include "render/engine/measure/verify.hpp"
#include "render/scene/film/film.hpp"

namespace mandelscope {

/// What one pass of the frame loop did.
struct FrameReport {
  Milliseconds time{};        ///< Until OpenGL has finished drawing; the buffer swap is left out.
  Milliseconds since_open{};  ///< From the call of `open_window` until this frame was swapped.
  LiveStatus status;
  Size size;  ///< In framebuffer pixels.
  Route route = Route::cpu;
  BackendInfo backend;
  CountReader count_at;  ///< Good until the script returns.
};

/// What a script wants of the next frame.
struct ScriptStep {
  Scene scene;                       ///< An automatic limit goes on from where the engine has taken it.
  std::optional<Point> zoom_target;  ///< As for LiveView::head_for, with the next field.
  std::optional<double> target_log2_zoom;
  /// Set: the loop first sleeps as it does when a user leaves it alone, for this long at most.
  std::optional<Milliseconds> rest;
};

/// Takes the user's place. It is called after every frame, and the window closes when it returns nothing.
using Script = std::function<std::optional<ScriptStep>(const FrameReport&)>;

struct WindowRequest {
  std::optional<Scene> scene;  ///< Unset: the last view, or else `opening_scene`.
  bool is_whole_set = false;   ///< The scene's view is replaced by its whole set, framed in this window.
  std::optional<Film> film;    ///< For the timeline, with the playhead at `moment`.
  Seconds moment{};
  std::vector<std::string> notices;  ///< Shown in the window at the start.
  std::optional<Size> size;          ///< In window points. Unset: to suit the screen.
  std::filesystem::path output_dir;  ///< For screenshots and exports. Empty: the user's pictures.
  EngineOptions options;
  std::optional<Route> route;  ///< Unset: the best that works. Set: DeviceError if it does not.
  DeviceChoice devices;
  Notify notify;         ///< Told, once, why the CPU is used where a GPU was hoped for.
  std::stop_token stop;  ///< Closes the window.
  Script script;         ///< A scripted window has no vertical sync and stores nothing.
};

/// There is no display, or it has no OpenGL 3.3.
struct NoDisplay : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Opens the window and returns when it has been closed. Call it from the main thread.
void open_window(const WindowRequest& request);

}  // namespace mandelscope
