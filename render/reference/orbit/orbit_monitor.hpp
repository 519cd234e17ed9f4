#pragma once

#include <optional>
#include <span>

#include "render/kernel/iterate/quadratic.hpp"
#include "render/reference/orbit/cycle_watch.hpp"
#include "render/reference/orbit/orbit_request.hpp"
#include "render/reference/orbit/stall_watch.hpp"

namespace mandelscope {

/// The derivative of an orbit's value by what the pixels differ in.
class OrbitSlope {
 public:
  explicit OrbitSlope(const OrbitRequest& request) {
    (request.c_varies ? added_ : slope_) = Offset{{1, 0}, 0};
  }

  /// Follows the step that starts from `z`.
  void step(const Offset& z) { slope_ = normalised(Quadratic::derivative(z) * slope_ + added_); }
  double log2() const { return rough_log2(slope_); }

 private:
  Offset slope_, added_;
};

struct OrbitSummary {
  enum class Ending {
    limit,  ///< It was cut off, and serves no higher limit.
    escape,
    period,  ///< It came so near 0 that rebasing there loses nothing.
    cycle,   ///< It fell into a cycle, and ends where that comes nearest 0.
    stall,   ///< It was given up for a nucleus that is out of sight.
  };

  std::int64_t steps = 0;
  Ending ending = Ending::limit;
  double log2_to_nucleus = 0;  ///< With Ending::period or stall: how far away that nucleus is.
  bool used_gpu = false;
  bool grazes = false;  ///< Some value grazes the escape radius.
};

/// Watches an orbit's values go by, and says where it ends.
class OrbitMonitor {
 public:
  OrbitMonitor(const OrbitRequest& request, const Offset& start);

  /// Returns how many of these next values belong to the orbit.
  std::size_t watch(std::span<const Offset> values);
  bool has_ended() const { return has_ended_; }
  const OrbitSummary& summary() const { return summary_; }

  void serialise(auto& serialiser) { serialiser(summary_, has_ended_, last_, slope_, cycle_, stall_); }

 private:
  std::optional<OrbitSummary::Ending> ending_at(const Offset& z);

  OrbitRequest request_;
  OrbitSummary summary_;
  bool has_ended_ = false;
  Offset last_;
  OrbitSlope slope_;
  CycleWatch cycle_;
  StallWatch stall_;
};

}  // namespace mandelscope
