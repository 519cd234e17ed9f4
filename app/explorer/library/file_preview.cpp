#include "app/explorer/library/file_preview.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "app/explorer/library/thumbnail.hpp"
#include "render/engine/still/still.hpp"
#include "render/io/open.hpp"
#include "render/io/scene/looks.hpp"
#include "render/io/text/text.hpp"

namespace mandelscope {
namespace {

/// A stop that is requested after some time, or when another is.
class TimedStop {
 public:
  TimedStop(Seconds time, const std::stop_token& other)
      : on_other_(other, [this] { source_.request_stop(); }),
        timer_([this, time](const std::stop_token& ended) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any().wait_for(lock, ended, time, [] { return false; });
          source_.request_stop();
        }) {}

  std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::stop_callback<std::function<void()>> on_other_;
  std::jthread timer_;
};

/// Reading text cannot be stopped.
bool is_too_long_to_read(const std::filesystem::path& file) {
  constexpr std::uintmax_t most_bytes = 4 << 20;
  std::error_code unreachable;
  const std::uintmax_t bytes = file_size(file, unreachable);
  return !unreachable && bytes > most_bytes &&
         std::ranges::count(carrier_extensions, lower_case(file.extension().string())) == 0;
}

/// One band for each of the first few palettes.
Picture strips_of(const std::vector<Palette>& palettes, Size size) {
  constexpr int most_strips = 4;
  const int strips = std::min(static_cast<int>(palettes.size()), most_strips);
  Picture picture{size};
  for (int y = 0; y < size.height; ++y) {
    const Palette& palette = palettes[static_cast<std::size_t>(y * strips / size.height)];
    for (int x = 0; x < size.width; ++x) {
      const Rgb8 colour = to_rgb8(colour_at(palette, (x + 0.5) / size.width));
      picture.rgb8.insert(picture.rgb8.end(), {colour.r, colour.g, colour.b});
    }
  }
  return picture;
}

FilePreview palette_preview(const Document& document, Size size) {
  std::vector<Palette> palettes;
  for (const Entry& entry : document.entries) {
    if (entry.palette) palettes.push_back(*entry.palette);
  }
  return {std::make_shared<const Picture>(strips_of(palettes, size)),
          palettes.size() == 1 ? "a palette" : fmt::format("{} palettes", palettes.size())};
}

/// A rough picture comes first, so that there is one to keep if time runs out.
void draw_preview(FilePreview& preview, Scene scene, const PreviewSetup& setup, const Progress& progress) {
  constexpr int preview_samples = 4;
  const Size size = setup.size;
  // An outline in pixels is meant for a whole window.
  scene.colouring.outline_scales = true;
  const std::unique_ptr<Backend> backend = setup.open();
  StillRenderer renderer(*backend);
  try {
    Still still = renderer.prepare(scene, size, {.orbit = OrbitChoice::cpu}, progress);
    for (const int samples : {1, preview_samples}) {
      still.scene.samples = samples;
      Tile tile = renderer.render(still, {0, 0, size.width, size.height}, {.rgb8 = true}, progress);
      preview.picture = std::make_shared<const Picture>(Picture{size, std::move(tile.rgb8)});
    }
  } catch (const Cancelled&) {
    preview.ran_out_of_time = true;
  }
}

FilePreview read_preview(const std::filesystem::path& file, const PreviewSetup& setup, Seconds patience,
                         const std::stop_token& stop) {
  if (is_too_long_to_read(file)) return {.caption = "too long for a preview"};
  FilePreview preview;
  Scene scene;
  if (lower_case(file.filename().string()).ends_with(look_ending)) {
    scene.colouring = read_look(file);
    preview.caption = "a look";
  } else {
    const Document document = open_file(file);
    const Entry entry = choose_entry(document);
    if (!entry.scene) return palette_preview(document, setup.size);
    scene = *entry.scene;
    if (!entry.has_colours) scene.colouring = setup.colouring;
    const std::size_t entries = document.entries.size();
    preview = {thumbnail_of_png(file, setup.size),
               entries == 1 ? whereabouts(scene) : fmt::format("{} entries", entries)};
    if (entry.film) {
      // Most films start from the whole set, so their ends tell them apart.
      scene = entry.film->keys.back().scene;
      preview.caption =
          fmt::format("a film of {:g} s, to {}", entry.film->duration().count(), whereabouts(scene));
    }
  }
  if (!preview.picture) draw_preview(preview, std::move(scene), setup, {TimedStop(patience, stop).token()});
  return preview;
}

/// Without the file's name, which is shown beside it.
std::string caption_for(const std::exception& failure, const std::filesystem::path& file) {
  constexpr std::size_t most_bytes = 200;
  const std::string name = printable(file.string()) + ": ";
  std::string_view cause = failure.what();
  if (cause.starts_with(name)) cause.remove_prefix(name.size());
  return printable(cause.substr(0, most_bytes));
}

}  // namespace

FilePreview preview_of(const std::filesystem::path& file, const PreviewSetup& setup, Seconds patience,
                       const std::stop_token& stop) {
  FilePreview preview;
  try {
    preview = read_preview(file, setup, patience, stop);
  } catch (const std::exception& failure) {
    preview.caption = caption_for(failure, file);
  }
  throw_if_stopped(stop);
  return preview;
}

}  // namespace mandelscope
