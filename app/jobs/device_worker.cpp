#include "app/jobs/device_worker.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "app/jobs/tile_planes.hpp"
#include "render/engine/zoom_renderer.hpp"

namespace mandelscope {
namespace {

constexpr std::int64_t smallest_tile = 256;  // Pixels. A device that cannot hold this many has failed.

/// Two parts whose pixels, one after the other, are in the order of the whole's.
std::pair<Rect, Rect> halves(Rect rect) {
  Rect first = rect;
  Rect second = rect;
  if (rect.height > 1) {
    first.height /= 2;
    second.y += first.height;
    second.height -= first.height;
  } else {
    first.width /= 2;
    second.x += first.width;
    second.width -= first.width;
  }
  return {first, second};
}

}  // namespace

/// An open back end with what lives in its memory.
struct DeviceWorker::Station {
  explicit Station(const OpenBackend& open)
      : backend(open()), info(backend->info()), stills(std::in_place, *backend) {}

  std::unique_ptr<Backend> backend;
  BackendInfo info;
  std::optional<StillRenderer> stills;
  std::optional<ZoomRenderer> zooms;
  std::optional<std::int64_t> largest_tile;  ///< Pixels. Set once memory has run short.
};

DeviceWorker::DeviceWorker(OpenBackend open, OpenBackend spare, Notify notify)
    : open_(std::move(open)), spare_(std::move(spare)), notify_(std::move(notify)) {}

DeviceWorker::~DeviceWorker() = default;

template <class Work>
auto DeviceWorker::surviving(const Work& work) {
  try {
    if (!station_) station_ = std::make_unique<Station>(open_);
    return work();
  } catch (const DeviceError& error) {
    if (!spare_ || (station_ && station_->info.backend == "cpu")) throw;
    notify_(fmt::format("{} failed, so the work goes on with the CPU: {}",
                        station_ ? station_->info.device : "The GPU", error.what()));
  }
  open_ = std::exchange(spare_, nullptr);
  station_ = std::make_unique<Station>(open_);
  return work();
}

Still DeviceWorker::prepare(const Scene& scene, Size size, const EngineOptions& options,
                            const Progress& progress) {
  return surviving([&] { return station_->stills->prepare(scene, size, options, progress); });
}

Still DeviceWorker::prepare_dive(const Scene& scene, Size size, const EngineOptions& options,
                                 const Course& course, const Progress& progress) {
  return surviving(
      [&] { return mandelscope::prepare_dive(*station_->backend, scene, size, options, course, progress); });
}

void DeviceWorker::close() { station_.reset(); }

BackendInfo DeviceWorker::info() {
  return surviving([&] { return station_->info; });
}

Tile DeviceWorker::tile(const Still& still, Rect rect, Channels channels, const Progress& progress) {
  return surviving([&] { return tile_in_pieces(still, rect, channels, progress); });
}

std::span<const std::uint8_t> DeviceWorker::frame(const Still& dive, const Course& course, int index,
                                                  const Progress& progress) {
  return surviving([&] {
    if (!station_->zooms) station_->zooms.emplace(*station_->backend, dive, course);
    return station_->zooms->frame(index, progress.stop);
  });
}

Tile DeviceWorker::tile_in_pieces(const Still& still, Rect rect, Channels channels,
                                  const Progress& progress) {
  Station& station = *station_;
  const std::int64_t pixels = rect.size().area();
  if (pixels <= station.largest_tile.value_or(pixels)) {
    try {
      return station.stills->render(still, rect, channels, progress);
    } catch (const OutOfMemory&) {
      if (pixels <= smallest_tile) throw;
      if (!station.largest_tile) {
        notify_(fmt::format("{} is short of memory, so it takes smaller tiles.", station.info.device));
      }
      station.largest_tile = pixels * 3 / 4;
      station.stills.emplace(*station.backend);  // frees the buffers that did fit
    }
  }
  const auto [first, second] = halves(rect);
  const Progress unwatched{progress.stop};
  Tile whole = tile_in_pieces(still, first, channels, unwatched);
  const Tile rest = tile_in_pieces(still, second, channels, unwatched);
  for_each_plane([&](auto plane) {
    (whole.*plane).insert((whole.*plane).end(), (rest.*plane).begin(), (rest.*plane).end());
  });
  whole.rect = rect;
  whole.kernel_time += rest.kernel_time;
  return whole;
}

}  // namespace mandelscope
