#include "app/ui/window/open_window.hpp"

#include <glad/gl.h>

#include <utility>

#include "app/explorer/film/film_actions.hpp"
#include "app/ui/window/gui.hpp"
#include "app/ui/window/input_handler.hpp"
#include "app/ui/window/presenter.hpp"
#include "cuda/devices.hpp"

namespace mandelscope {
namespace {

constexpr Milliseconds interactive_budget{10};
/// With the user's hands off, longer frames spend less of their time on presenting.
constexpr Milliseconds idle_budget{40};
/// After input, ImGui needs a few frames to lay itself out, and this long to fade and to show a tooltip.
constexpr Seconds ui_settle_time{0.6};
constexpr Seconds ui_settle_interval{0.03};
constexpr int layout_frames = 3;
constexpr std::size_t frames_plotted = 120;

ExplorerSetup setup_for(const WindowRequest& request, Size size) {
  DeviceChoice choice = request.devices;
  if (request.route) choice.backend = backend_for(*request.route, choice.backend);
  if (choice.backend != BackendKind::cpu && !choice.preferred) choice.preferred = cuda_device_of_opengl();
  Devices devices = find_devices(choice);
  if (request.route.value_or(Route::cpu) != Route::cpu && devices.gpus == 0) {
    choice.backend = BackendKind::cuda;
    devices = find_devices(choice);  // which says why there is none
  }
  return {.scene = request.scene,
          .size = size,
          .options = request.options,
          .devices = std::move(devices),
          .threads = choice.threads,
          .folders = user_folders(),
          .output_dir = request.output_dir,
          .remembers = !request.script,
          .wake = Window::wake};
}

/// The window's parts, in the order in which they must be made, and the loop that turns them.
class FrameLoop {
 public:
  explicit FrameLoop(const WindowRequest& request)
      : request_(request),
        window_(request.size, !request.script),
        explorer_(setup_for(request, window_.framebuffer())),
        presenter_(explorer_.canvas.backend(), explorer_.navigator.size(), request.route),
        gui_(window_),
        panels_(explorer_, std::bind_front(&Gui::texture_of, &gui_)),
        input_(window_, explorer_, panels_) {
    if (request.film) {
      open_film(explorer_, *request.film);
      explorer_.film.seek(request.moment);
    }
    for (const std::string& notice : request.notices) explorer_.messages.warn(notice);
    if (const std::string& reason = explorer_.canvas.devices().fallback_reason; !reason.empty()) {
      explorer_.messages.warn(reason);
      if (request.notify) request.notify(reason);
    }
  }

  void run() {
    const std::stop_callback on_stop(request_.stop, Window::wake);
    for (bool first = true; !explorer_.quitting && !request_.stop.stop_requested(); first = false) {
      // Keys pressed during the start wait for a picture to act on.
      const std::vector<Event> events =
          first ? std::vector<Event>() : window_.take_events(idle_timeout(), ImGui::GetIO().WantTextInput);
      if (const Size size = window_.framebuffer(); size.area() > 0) {
        const FrameReport report = frame(events, size);
        if (request_.script) follow(request_.script(report));
      } else {
        while_minimised(events);
      }
    }
  }

 private:
  bool ui_is_settling() const { return Clock::now() - last_input_ < ui_settle_time; }

  std::optional<Seconds> idle_timeout() const {
    if (window_.framebuffer().area() == 0) return std::nullopt;
    if (request_.script && !rest_) return Seconds(0);
    if (layout_frames_left_ > 0) return Seconds(0);
    std::optional<Seconds> longest = explorer_.idle_timeout();
    const auto shorten = [&](Seconds limit) { longest = std::min(longest.value_or(limit), limit); };
    if (ui_is_settling() && ImGui::GetIO().WantCaptureMouse) shorten(ui_settle_interval);
    if (const std::optional<Seconds> limit = input_.idle_timeout()) shorten(*limit);
    if (rest_) shorten(*rest_);
    return longest;
  }

  FrameReport frame(std::span<const Event> events, Size size) {
    const Clock::time_point start = Clock::now();
    if (!events.empty()) last_input_ = start;
    const bool had_dialog = panels_.has_dialog();

    gui_.begin_frame(events);
    // A script measures pictures of the size that it asks for.
    const Rect area = request_.script ? Rect{0, 0, size.width, size.height} : panels_.picture_area(size);
    const bool resized = area.size() != explorer_.navigator.size();
    explorer_.navigator.resize(area.size());
    if (std::exchange(needs_framing_, false))
      explorer_.edit([this](Scene& scene) { scene.view = explorer_.navigator.framed(scene).view; });
    input_.handle(events, area);
    const bool idle = !request_.script && !ui_is_settling() && !explorer_.is_animating();
    const bool painted = explorer_.frame(start - std::exchange(last_frame_, start),
                                         idle ? idle_budget : interactive_budget, presenter_);
    panels_.draw({presenter_.route(), frame_times_}, area);
    presenter_.draw(size, area);
    gui_.end_frame();
    glFinish();  // so that the time is true, and no queued frame delays the next input
    const Milliseconds time = Clock::now() - start;
    window_.swap();

    const bool needs_layout =
        !events.empty() || resized || panels_.has_dialog() != had_dialog || gui_.lacks_glyphs();
    layout_frames_left_ = needs_layout ? layout_frames : std::max(layout_frames_left_ - 1, 0);
    if (painted) plot(time);
    Canvas& canvas = explorer_.canvas;
    return {time,
            Clock::now() - opened_,
            canvas.status(),
            size,
            presenter_.route(),
            canvas.info(),
            std::bind_front(&Canvas::count_at, &canvas)};
  }

  void while_minimised(std::span<const Event> events) {
    explorer_.tasks.collect();
    for (const Event& event : events) {
      if (std::holds_alternative<CloseEvent>(event)) explorer_.quit();
    }
  }

  void plot(Milliseconds time) {
    if (frame_times_.size() == frames_plotted) frame_times_.erase(frame_times_.begin());
    frame_times_.push_back(static_cast<float>(time.count()));
  }

  void follow(std::optional<ScriptStep> step) {
    if (!step) {
      explorer_.quitting = true;
      return;
    }
    rest_ = step->rest;
    Scene& scene = step->scene;
    if (scene.automatic_iterations && explorer_.scene().automatic_iterations)
      scene.iterations = explorer_.scene().iterations;
    if (scene != explorer_.scene()) explorer_.navigator.edit(std::move(scene));
    if (step->zoom_target) explorer_.navigator.head_for({*step->zoom_target, step->target_log2_zoom});
  }

  const Clock::time_point opened_ = Clock::now();
  const WindowRequest& request_;
  Window window_;
  Explorer explorer_;
  Presenter presenter_;
  Gui gui_;
  Panels panels_;
  InputHandler input_;

  Clock::time_point last_frame_ = Clock::now();
  Clock::time_point last_input_ = Clock::now();
  bool needs_framing_ = request_.is_whole_set;  ///< The sidebar has a width only once a frame has begun.
  int layout_frames_left_ = layout_frames;
  std::optional<Seconds> rest_;
  std::vector<float> frame_times_;
};

}  // namespace

void open_window(const WindowRequest& request) { FrameLoop(request).run(); }

}  // namespace mandelscope
