#include <algorithm>
#include <cmath>
#include <ctime>
#include <functional>

#include "app/bench/suites.hpp"
#include "app/explorer/colours/layer_editing.hpp"
#include "app/jobs/stopwatch.hpp"
#include "app/ui/window/open_window.hpp"
#include "render/scene/film/film_timeline.hpp"
#include "render/scene/limits.hpp"

namespace mandelscope {
namespace {

constexpr Size window_1080p{1920, 1080};
constexpr Size window_4k{3840, 2160};
constexpr int wandering_frames = 300;
constexpr Milliseconds longest_wait{3000};  // at a limit of 1e9 a picture takes far longer to settle

/// Frames that are measured, once the window has settled on `start`.
struct Scenario {
  std::string name;
  Size size;
  Scene start;
  int frames;
  /// Changes the last frame's step into that of frame number so-and-so.
  std::function<void(ScriptStep&, Size, int)> move;
  /// Its last picture is judged up to this count, since MPFR would take minutes over a pixel at 1e9.
  std::int64_t highest_judged = max_iterations;
};

/// Drags, zooms in, drags back and zooms out, a second each.
void wander(ScriptStep& step, Size size, int frame) {
  const double sign = frame / 120 % 2 == 0 ? 1 : -1;
  View& view = step.scene.view;
  view = frame / 60 % 2 == 0 ? dragged(view, size, 5 * sign, 2 * sign)
                             : zoomed(view, size, {0.55 * size.width, 0.4 * size.height}, 0.04 * sign);
}

void recolour(ScriptStep& step, Size /*size*/, int frame) {
  step.scene.colouring.palette.stops.front().colour.r = static_cast<std::uint8_t>(frame);
}

void rest(ScriptStep& step, Size /*size*/, int /*frame*/) { step.rest = Milliseconds(500); }

Scenario dive_to(const Workload& workload, Size size) {
  const double depth = log2_zoom(workload.scene.view);
  Scene start = workload.scene;
  start.view.zoom = Decimal::from_double(1);
  return {"dive to " + workload.name, size, start, static_cast<int>(std::ceil(depth)),
          [depth](ScriptStep& step, Size, int frame) {
            step.scene.view.zoom = zoom_from_log2(std::min<double>(frame + 1, depth));
            step.zoom_target = step.scene.view.centre;
            step.target_log2_zoom = depth;
          }};
}

Scenario striped_dive_to(Workload workload, Size size) {
  add_layer(workload.scene.colouring);
  workload.scene.colouring.lighting.strength = 0.7;
  Scenario scenario = dive_to(workload, size);
  scenario.name = "striped " + scenario.name;
  return scenario;
}

/// Plays at the speed of `dive_to`.
Scenario film_to(const Workload& workload, Size size) {
  const FilmTimeline timeline(turning_dive_to(workload.scene));
  return {"film to " + workload.name, size, timeline.scene_at({}),
          static_cast<int>(timeline.duration().count()), [timeline](ScriptStep& step, Size, int frame) {
            const Seconds time(frame + 1);
            step.scene = timeline.scene_at(time);
            step.zoom_target = timeline.move_at(time).deep.centre;
            step.target_log2_zoom = log2_zoom(timeline.move_at(time).deep);
          }};
}

/// These two are about the wait for an orbit. MPFR could take days over one pixel of a view where that
/// matters.
constexpr std::int64_t judged_beside_long_orbits = 1000;

Scenario opening_of(const Workload& workload, Size size) {
  return {"open " + workload.name,  size, workload.scene, 1, [](ScriptStep&, Size, int) {},
          judged_beside_long_orbits};
}

/// Wanders while the orbit is being computed.
Scenario jump_to(const Workload& workload, Size size) {
  return {"jump to " + workload.name,
          size,
          Scene{},
          wandering_frames,
          [scene = workload.scene](ScriptStep& step, Size shown, int frame) {
            if (frame == 0) step.scene = scene;
            wander(step, shown, frame);
          },
          judged_beside_long_orbits};
}

std::vector<Scenario> scenarios_for(const BenchRequest& request) {
  const Size size = request.size.value_or(window_1080p);
  const auto whole_set = [](std::int64_t limit) {
    return Scene{.iterations = limit, .automatic_iterations = false};
  };
  std::vector<Scenario> scenarios{
      {"idle", size, Scene{}, 12, rest},
      {"wander, limit 1000, 4K", request.size.value_or(window_4k), whole_set(1000), wandering_frames, wander},
      {"wander, limit 1e9", size, whole_set(1'000'000'000), wandering_frames, wander, 100'000}};
  std::vector<Workload> workloads = deep_workloads(request);
  if (request.workloads.empty()) workloads.erase(workloads.begin(), workloads.end() - 2);
  for (Workload& workload : workloads) {
    workload.scene.samples = 1;
    workload.scene.colouring.palette = default_palette();
    scenarios.push_back(dive_to(workload, size));
    scenarios.push_back(striped_dive_to(workload, size));
    scenarios.push_back(film_to(workload, size));
    scenarios.push_back({"wander at " + workload.name, size, workload.scene, wandering_frames, wander});
    scenarios.push_back({"recolour " + workload.name, size, workload.scene, 60, recolour});
    scenarios.push_back(opening_of(workload, size));
    scenarios.push_back(jump_to(workload, size));
  }
  std::erase_if(scenarios,
                [&](const Scenario& scenario) { return !scenario.name.starts_with(request.script); });
  if (scenarios.empty()) throw InputError("no script's name starts with '" + request.script + "'");
  return scenarios;
}

/// Plays one scenario in a window of its own.
class ScenarioRun {
 public:
  ScenarioRun(const Scenario& scenario, const BenchRequest& request)
      : scenario_(scenario), progress_(request.progress), step_{scenario.start} {
    open_window({.scene = scenario.start,
                 .size = scenario.size,
                 .options = request.options,
                 .devices = request.devices,
                 .script = [&](const FrameReport& frame) {
                   throw_if_stopped(request.progress.stop);
                   return after(frame);
                 }});
    if (!judged_) throw Cancelled();  // the window was closed
  }

  const FrameReport& last_frame() const { return frames_.back(); }

  Row row() const {
    std::vector<double> times;
    double longest_launch = 0;
    double whole = 0;
    for (const FrameReport& frame : frames_) {
      times.push_back(frame.time.count());
      longest_launch = std::max(longest_launch, frame.status.longest_launch.count());
      whole += frame.status.whole ? 1 : 0;
    }
    std::ranges::sort(times);
    const auto frames = static_cast<double>(frames_.size());
    return {{"script", scenario_.name},
            {"frames", frames},
            {"share_whole", whole / frames},
            {"median_ms", times[times.size() / 2]},
            {"p99_ms", times[(times.size() * 99 + 99) / 100 - 1]},
            {"slowest_ms", times.back()},
            {"longest_launch_ms", longest_launch},
            {"launches", static_cast<double>(last_frame().status.launches - launches_before_)},
            {"share_of_a_core", core_share_},
            {"first_picture_ms", first_picture_.value_or(Milliseconds{}).count()},
            {"whole_after_ms", whole_after_.value_or(Milliseconds{}).count()}};
  }

 private:
  std::optional<ScriptStep> after(const FrameReport& frame) {
    if (!first_frame_) first_frame_ = frame.since_open - frame.time;
    if (!whole_after_ && frame.status.whole) whole_after_ = frame.since_open - *first_frame_;
    if (ended_) return judge_when_ready(frame);
    if (!first_picture_ && frame.status.progress > 0) first_picture_ = frame.since_open;
    if (playing_) {
      frames_.push_back(frame);
    } else if (frame.status.settled ||
               (first_picture_ && frame.since_open > *first_picture_ + longest_wait)) {
      playing_.emplace();
      processor_time_before_ = std::clock();
      launches_before_ = frame.status.launches;
    } else {
      return step_;
    }
    if (std::ssize(frames_) < std::max(scenario_.frames, 1)) {
      scenario_.move(step_, frame.size, static_cast<int>(frames_.size()));
      return step_;
    }
    core_share_ = 1e3 * static_cast<double>(std::clock() - processor_time_before_) / CLOCKS_PER_SEC /
                  playing_->elapsed().count();
    ended_.emplace();
    step_.rest.reset();
    return step_;
  }

  std::optional<ScriptStep> judge_when_ready(const FrameReport& frame) {
    if (frame.status.orbit_progress) ended_.emplace();  // the pixels' time begins when they have an orbit
    if (!frame.status.whole && ended_->elapsed() < longest_wait) return step_;
    Scene scene = step_.scene;
    scene.iterations = std::min(frame.status.iterations, scenario_.highest_judged);
    const auto count_at = [&](int x, int y) {
      const std::optional<std::int64_t> count = frame.count_at(x, y);
      return count > scene.iterations ? -1 : count;
    };
    require_right(scenario_.name, verify(scene, frame.size, count_at, 0, progress_));
    judged_ = true;
    return std::nullopt;
  }

  const Scenario& scenario_;
  const Progress& progress_;
  ScriptStep step_;
  std::optional<Stopwatch> playing_, ended_;
  std::optional<Milliseconds> first_frame_, first_picture_;  ///< Since the window was asked for.
  std::optional<Milliseconds> whole_after_;  ///< From the first frame to the first whole picture.
  std::clock_t processor_time_before_ = 0;
  std::int64_t launches_before_ = 0;
  double core_share_ = 0;
  bool judged_ = false;
  std::vector<FrameReport> frames_;
};

}  // namespace

Report bench_window(const BenchRequest& request) {
  Report report{"window"};
  for (const Scenario& scenario : scenarios_for(request)) {
    const ScenarioRun run(scenario, request);
    report.rows.push_back(run.row());
    const FrameReport& frame = run.last_frame();
    report.facts = {{"device", frame.backend.device}, {"route", name_of(frame.route, frame.backend)}};
  }
  return report;
}

}  // namespace mandelscope
