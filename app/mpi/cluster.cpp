#include "app/mpi/cluster.hpp"

#include <algorithm>

#include "app/mpi/briefing.hpp"

namespace mandelscope {

void Cluster::choose_devices(const DeviceChoice& choice, const Notify& notify) {
  choice_ = choice;
  const Devices devices = find_devices(choice);
  if (world_.size() == 1 && !devices.fallback_reason.empty()) notify(devices.fallback_reason);
  local_.emplace(devices, notify);
}

std::vector<Worker*> Cluster::brief(const Still& still) {
  if (world_.size() == 1) return local_->brief(still);
  planner().close();  // a rank of this machine may want the same card's memory
  world_.broadcast(pack(Briefing{choice_, still}), {});
  std::vector<Worker*> workers;
  for (int rank = 1; rank < world_.size(); ++rank) {
    workers.push_back(remote_.emplace_back(std::make_unique<RemoteWorker>(world_, rank)).get());
  }
  return workers;
}

void Cluster::dismiss(int exit_code) {
  if (remote_.empty()) world_.broadcast({}, {});
  if (std::ranges::any_of(remote_, &RemoteWorker::is_busy)) world_.abort(exit_code);
  for (const auto& worker : remote_) worker->dismiss();
}

}  // namespace mandelscope
