#include "app/jobs/crew.hpp"

namespace mandelscope {

LocalCrew::LocalCrew(const Devices& devices, const Notify& notify) {
  const Notify one_at_a_time = [this, notify](std::string_view message) {
    const std::scoped_lock lock(notify_mutex_);
    if (notify) notify(message);
  };
  for (const OpenBackend& open : devices.chosen) {
    workers_.push_back(
        std::make_unique<DeviceWorker>(open, devices.gpu_demanded ? nullptr : devices.cpu, one_at_a_time));
  }
}

std::vector<Worker*> LocalCrew::brief(const Still& /*still*/) {
  std::vector<Worker*> workers;
  for (const auto& worker : workers_) workers.push_back(worker.get());
  return workers;
}

}  // namespace mandelscope
