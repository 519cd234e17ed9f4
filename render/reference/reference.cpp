#include "render/reference/reference.hpp"
#include <span>

namespace mandelscope {
namespace {

bool suits(const ReferenceRequest& built, const ReferenceRequest& wanted) {
  StorageRules as_fine = wanted.rules;
  as_fine.log2_epsilon = std::min(built.rules.log2_epsilon, wanted.rules.log2_epsilon);
  return built.fractal == wanted.fractal && built.rules == as_fine &&
         wanted.log2_pixel >= built.log2_pixel - ReferenceRequest::spare_depth &&
         log2_abs(wanted.point - built.point) <= wanted.log2_radius + ReferenceRequest::spare_radius;
}

}  // namespace

std::int64_t Reference::steps() const {
  std::int64_t sum = 0;
  for (const OrbitStore::Orbit& orbit : store.orbits) sum += orbit.steps;
  for (const OrbitRange& orbit : hybrid.orbits) sum += orbit.last - orbit.first;
  return sum;
}

std::int64_t Reference::bytes() const {
  const auto of = [](const auto& values) {
    return static_cast<std::int64_t>(std::span(values).size_bytes());
  };
  return of(store.values) + of(store.reach) + of(store.waypoints) + of(table.entries) + of(hybrid.entries) +
         of(hybrid.skips);
}

bool may_serve(const ReferenceRequest& built, const ReferenceRequest& wanted) {
  return wanted.limit <= built.limit && suits(built, wanted);
}

bool will_serve(const ReferenceRequest& built, const ReferenceRequest& wanted) {
  return wanted.log2_radius >= built.log2_radius - ReferenceRequest::spare_radius && may_serve(built, wanted);
}

bool serves(const ReferenceRequest& built, const ReferenceScope& scope, const ReferenceRequest& wanted) {
  const auto reaches_too_far = [&] {
    const Offset apart = exp2_wide(log2_abs(wanted.point - built.point));
    return log2_abs(apart + exp2_wide(wanted.log2_radius)) > scope.log2_furthest_pixel;
  };
  return wanted.limit <= scope.highest_limit && wanted.log2_radius >= scope.log2_smallest_radius &&
         suits(built, wanted) && !(built.fractal.formula.has_bars() && reaches_too_far());
}

}  // namespace mandelscope
