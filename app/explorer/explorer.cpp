#include "app/explorer/explorer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/explorer/library/recall.hpp"
#include "render/io/scene/scene_file.hpp"
#include "render/io/text/text.hpp"

namespace mandelscope {
namespace {

constexpr const char* autosave_task = "Remembering the view";
constexpr Seconds progress_interval{0.1};

Notify warning_to(Messages& messages) {
  return [&messages](std::string_view text) { messages.warn(std::string(text)); };
}

UserSettings first_settings(const ExplorerSetup& setup, Messages& messages) {
  UserSettings settings;
  if (setup.remembers) {
    messages.attempt([&] { settings = load_settings(setup.folders.settings(), warning_to(messages)); });
  }
  return settings;
}

std::optional<Scene> last_view(const ExplorerSetup& setup, Messages& messages) {
  if (!setup.remembers) return std::nullopt;
  return recall(setup.folders.last_view(), scene_from_toml, "The last view", messages);
}

void store_view(const std::filesystem::path& file, const Scene& scene) {
  write_file(with_folder_made(file), scene_to_toml(scene));
}

}  // namespace

Explorer::Explorer(ExplorerSetup setup)
    : folders(setup.folders),
      output_dir(std::filesystem::absolute(setup.output_dir.empty() ? folders.pictures : setup.output_dir)),
      remembers(setup.remembers),
      settings(first_settings(setup, messages)),
      navigator(last_view(setup, messages).value_or(setup.scene.value_or(opening_scene())), setup.size),
      film_autosave(remembers ? folders.state / "last-film.film.toml" : "", messages),
      canvas(std::move(setup.devices), messages, setup.wake),
      laboratory(canvas, with_tuning(setup.options, settings.tuned, canvas.info().device), setup.threads),
      bookmarks(folders.bookmarks(), messages),
      palettes(folders.palettes(), messages),
      tasks(messages, setup.wake),
      remembered_(setup.scene ? opening_scene() : scene()) {
  if (setup.scene && *setup.scene != scene())
    navigator.jump_to(*setup.scene);  // so that undo leads to the last view
}

Explorer::~Explorer() {
  for (const TaskStatus& task : tasks.running()) tasks.cancel(task.title);
  tasks.wait();
  remember_film();
  tasks.wait();
  if (remembers) messages.attempt([this] { store_view(folders.last_view(), scene()); });
}

bool Explorer::frame(Seconds elapsed, Milliseconds budget, PresentTarget& screen) {
  tasks.collect();
  film.advance(elapsed);
  autopilot.advance(elapsed, cursor);
  navigator.advance(elapsed, held);
  straightener.follow_zoom(settings.straighten_on_zoom, tasks);

  const std::int64_t launches = canvas.status().launches;
  const RenderHints hints{cursor, navigator.zoom_target(),
                          settings.julia_inset ? std::optional(inset_size) : std::nullopt};
  if (held_tone && !held_tone->suits(scene())) held_tone.reset();
  const bool painted = canvas.draw(params_to_draw(), hints, budget, screen);
  const LiveStatus& status = canvas.status();
  idle_on_orbit_ = status.orbit_progress && status.launches == launches;

  navigator.adopt_limit(status.iterations);
  search_marks.follow(tasks);
  cursor_orbit.follow(scene(), navigator.size(), cursor, tasks);
  look_thumbnails.leave_unless_at(scene(), tasks);
  laboratory.observe(tasks);
  remember_view();
  remember_film();
  return painted;
}

RenderParams Explorer::params_to_draw() const {
  const auto& [options, threads] = laboratory.setting_to_draw();
  RenderParams params{scene(), navigator.size(), options, overlay, threads};
  if (held_tone && held_tone->size != params.size) lock(params.scene.colouring, held_tone->tone);
  return params;
}

// A film that was only opened, such as a tour, must not displace the user's own.
void Explorer::remember_film() {
  if (film.is_edited()) film_autosave.keep(film.film(), film.lineage(), tasks);
}

void Explorer::remember_view() {
  if (!remembers || !navigator.rested() || tasks.busy_with(autosave_task) ||
      same_history_step(remembered_, scene())) {
    return;
  }
  remembered_ = scene();
  tasks.start(autosave_task, TaskKind::silent, [file = folders.last_view(), view = scene()](const Progress&) {
    store_view(file, view);
    return Tasks::Completion();
  });
}

bool Explorer::is_animating() const {
  return navigator.moving() || film.playing() || scene().colouring.is_cycling();
}

std::optional<Seconds> Explorer::idle_timeout() const {
  if (is_animating()) return Seconds(0);
  if (canvas.unfinished()) return idle_on_orbit_ ? progress_interval : Seconds(0);
  if (autopilot.engaged()) return Seconds(0);
  if (!navigator.rested() || !tasks.running().empty()) return progress_interval;
  const std::vector<Message> shown = messages.current();
  if (shown.empty()) return std::nullopt;
  return std::max<Seconds>(std::ranges::min(shown, {}, &Message::expires).expires - Clock::now(), Seconds(0));
}

void Explorer::edit(const std::function<void(Scene&)>& change) {
  messages.attempt([&] {
    Scene changed = scene();
    change(changed);
    navigator.edit(std::move(changed));
  });
}

void Explorer::change_settings(const std::function<void(UserSettings&)>& change) {
  change(settings);
  if (remembers) messages.attempt([&] { update_settings(folders.settings(), change, warning_to(messages)); });
}

void Explorer::undo() { film.has_focus() && film.can_undo() ? film.undo() : navigator.undo(); }
void Explorer::redo() { film.has_focus() && film.can_redo() ? film.redo() : navigator.redo(); }

void Explorer::toggle_autopilot() {
  film.pause();
  autopilot.toggle();
}

void Explorer::answer(bool yes) {
  const std::optional<Confirmation> asked = std::exchange(confirmation, std::nullopt);
  if (asked && yes) messages.attempt(asked->action);
}

void Explorer::quit() {
  const std::vector<TaskStatus> running = tasks.running();
  const auto output = std::ranges::find(running, TaskKind::output, &TaskStatus::kind);
  if (output == running.end()) {
    quitting = true;
  } else {
    confirmation = {fmt::format("{} is not finished.", output->title), "Quit anyway",
                    [this] { quitting = true; }};
  }
}

}  // namespace mandelscope
