#include "render/reference/orbit/orbit_monitor.hpp"

#include <utility>
#include "render/numbers/with_fma.hpp"

namespace mandelscope {

OrbitMonitor::OrbitMonitor(const OrbitRequest& request, const Offset& start)
    : request_(request),
      summary_{.grazes = request.grazes(narrow(start))},
      last_(start),
      slope_(request),
      cycle_(-2 * request.bits()) {}

std::size_t OrbitMonitor::watch(std::span<const Offset> values) {
  return with_fma([&] {
    std::size_t taken = 0;
    for (; taken < values.size() && !has_ended_; ++taken) {
      const auto ending = ending_at(values[taken]);
      summary_.ending = ending.value_or(OrbitSummary::Ending::limit);
      has_ended_ = ++summary_.steps == request_.limit || ending.has_value();
    }
    return taken;
  });
}

std::optional<OrbitSummary::Ending> OrbitMonitor::ending_at(const Offset& z) {
  slope_.step(std::exchange(last_, z));
  // It matters only while the pixels of some view that this orbit can serve are still close together.
  if (z.exponent >= 0 && request_.grazes(narrow(z))) {
    summary_.grazes |= slope_.log2() + request_.log2_pixel - OrbitRequest::guard_bits / 2.0 < z.exponent;
  }
  if (request_.has_escaped(z)) return OrbitSummary::Ending::escape;
  const double log2_z = rough_log2(z);
  const double log2_to_nucleus = z.exponent == zero_exponent ? zero_exponent : log2_z - slope_.log2();
  if (log2_to_nucleus < request_.log2_radius) {
    summary_.log2_to_nucleus = log2_to_nucleus;
    return OrbitSummary::Ending::period;
  }
  if (stall_.has_stalled(request_, summary_.steps + 1, log2_to_nucleus)) {
    summary_.log2_to_nucleus = stall_.log2_nearest();
    return OrbitSummary::Ending::stall;
  }
  return cycle_.ends_at(log2_z, Quadratic::derivative(z)) ? std::optional(OrbitSummary::Ending::cycle)
                                                          : std::nullopt;
}

}  // namespace mandelscope
