#pragma once

#include "app/jobs/devices.hpp"
#include "app/jobs/worker.hpp"
#include "app/mpi/world.hpp"

// The two ends of the talk between the leader and another rank: an order, then its answer.
namespace mandelscope {

/// Stands on the leader for a rank that has been briefed. A failure there is thrown here as DeviceError.
class RemoteWorker final : public Worker {
 public:
  RemoteWorker(const World& world, int rank) : world_(world), rank_(rank) {}

  BackendInfo info() override;
  Tile tile(const Still& still, Rect rect, Channels channels, const Progress& progress) override;
  std::span<const std::uint8_t> frame(const Still& dive, const Course& course, int index,
                                      const Progress& progress) override;

  /// Whether an order was abandoned before its answer came.
  bool is_busy() const { return busy_; }
  /// Ends its `serve`.
  void dismiss();

 private:
  Parcel ask(const Parcel& order, const std::stop_token& stop);

  const World& world_;
  int rank_;
  bool busy_ = false;
  std::string frame_;
};

/// What every rank but the leader does: it awaits the briefing, takes a device of its machine, and carries
/// out orders until it is dismissed. An empty briefing dismisses it at once.
void serve(const World& world, const std::stop_token& stop, const Notify& notify);

}  // namespace mandelscope
