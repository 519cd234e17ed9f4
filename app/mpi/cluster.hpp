#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "app/jobs/crew.hpp"
#include "app/mpi/remote_worker.hpp"

namespace mandelscope {

/// The leader's crew: every other rank, or the leader itself if it is alone.
class Cluster final : public Crew {
 public:
  explicit Cluster(const World& world) : world_(world) {}

  /// Comes before the job.
  void choose_devices(const DeviceChoice& choice, const Notify& notify);

  DeviceWorker& planner() override { return local_->planner(); }
  std::vector<Worker*> brief(const Still& still) override;
  void notify(std::string_view message) override { local_->notify(message); }

  /// Lets the other ranks end, whether or not a job ran. If any is still at work, aborts them all.
  void dismiss(int exit_code);

 private:
  const World& world_;
  DeviceChoice choice_;
  std::optional<LocalCrew> local_;
  std::vector<std::unique_ptr<RemoteWorker>> remote_;
};

}  // namespace mandelscope
