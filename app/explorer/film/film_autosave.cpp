#include "app/explorer/film/film_autosave.hpp"

#include <utility>

#include "app/explorer/library/recall.hpp"
#include "render/io/output_file.hpp"
#include "render/io/scene/film_file.hpp"

namespace mandelscope {

FilmAutosave::FilmAutosave(std::filesystem::path file, Messages& messages) : file_(std::move(file)) {
  if (!file_.empty()) film_ = recall(file_, film_from_toml, "The last film", messages).value_or(Film{});
}

void FilmAutosave::keep(const Film& film, int lineage, Tasks& tasks) {
  constexpr const char* task = "Remembering the film";
  if (file_.empty() || film == film_ || tasks.busy_with(task)) return;
  film_ = film;
  tasks.start(
      task, TaskKind::silent,
      [file = file_, film, is_another = std::exchange(lineage_, lineage) != lineage](const Progress&) {
        if (is_another && exists(file)) rename(file, file.parent_path() / "previous-film.film.toml");
        if (film.keys.empty()) {
          std::filesystem::remove(file);
        } else {
          write_file(with_folder_made(file), film_to_toml(film));
        }
        return Tasks::Completion();
      });
}

}  // namespace mandelscope
