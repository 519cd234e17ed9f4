#pragma once

#include <memory>

#include "app/jobs/devices.hpp"
#include "app/jobs/worker.hpp"

namespace mandelscope {

/// A worker on a device of this machine, which it opens at first use. It cuts tiles smaller when memory runs
/// short, and goes on with the CPU when the device fails.
class DeviceWorker final : public Worker {
 public:
  /// With an empty `spare`, a failure is passed on.
  DeviceWorker(OpenBackend open, OpenBackend spare, Notify notify);
  ~DeviceWorker() override;

  Still prepare(const Scene& scene, Size size, const EngineOptions& options, const Progress& progress);
  Still prepare_dive(const Scene& scene, Size size, const EngineOptions& options, const Course& course,
                     const Progress& progress);
  /// Frees the device until the next use.
  void close();

  BackendInfo info() override;
  Tile tile(const Still& still, Rect rect, Channels channels, const Progress& progress) override;
  std::span<const std::uint8_t> frame(const Still& dive, const Course& course, int index,
                                      const Progress& progress) override;

 private:
  struct Station;

  template <class Work>
  auto surviving(const Work& work);
  Tile tile_in_pieces(const Still& still, Rect rect, Channels channels, const Progress& progress);

  OpenBackend open_;
  OpenBackend spare_;
  Notify notify_;
  std::unique_ptr<Station> station_;
};

}  // namespace mandelscope
