#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "render/formula/fractal.hpp"
#include "render/kernel/hybrid/hybrid_table.hpp"
#include "render/reference/orbit/orbit_request.hpp"
#include "render/reference/orbit/orbit_store.hpp"
#include "render/reference/search/band_edge.hpp"
#include "render/reference/table/skip_table.hpp"
#include "render/time.hpp"

namespace mandelscope {

/// What a view asks of a reference.
struct ReferenceRequest {
  // How far a view may stray from the request, in doublings. Each costs as many bits of accuracy.
  static constexpr double spare_depth = 16;  ///< Of the orbit's 64 guard bits.
  static constexpr double spare_radius = 2;  ///< Of the pixels' mantissas.

  Point point;
  Fractal fractal;
  double log2_pixel = 0;
  double log2_radius = 0;
  std::int64_t limit = 0;
  StorageRules rules;

  /// The orbit that pixels start on. It runs one step past the limit, so that they do not meet its end
  /// before.
  OrbitRequest own_orbit() const {
    return {fractal.origin_at(point),
            !fractal.is_julia(),
            log2_pixel,
            log2_radius,
            rules.escape_radius,
            limit + 1};
  }

  /// The constant of its orbits, rounded.
  Complex<double> c() const { return narrow(fractal.origin_at(point).c - Point{}); }

  void serialise(auto& serialiser) { serialiser(point, fractal, log2_pixel, log2_radius, limit, rules); }
  bool operator==(const ReferenceRequest&) const = default;
};

/// Which views a reference turned out to serve.
struct ReferenceScope {
  std::int64_t highest_limit = std::numeric_limits<std::int64_t>::max();
  double log2_smallest_radius = zero_exponent;
  double log2_smallest_radius_in_floats = zero_exponent;  ///< Larger, where the nucleus is out of sight.
  double log2_furthest_pixel = -zero_exponent;            ///< From the reference point.
};

/// The orbits of a formula other than z² + c, with their skips.
struct HybridOrbits {
  std::vector<HybridEntry<double>> entries;
  std::vector<HybridSkip<double>> skips;
  /// Pixels start on the first. The last few start from 0, with each of the formula's steps in turn. Only a
  /// Julia set has one besides those.
  std::vector<OrbitRange> orbits;
  double log2_to_fold = -zero_exponent;  ///< See FoldWatch.

  void serialise(auto& serialiser) { serialiser(entries, skips, orbits, log2_to_fold); }
};

/// A reference orbit with its tables, as the kernels read them.
struct Reference {
  ReferenceRequest request;
  /// The orbit of 0; for a Julia set, that of `request.point` follows.
  OrbitStore store;
  SkipTable table;
  std::optional<BandEdge> edge;
  HybridOrbits hybrid;  ///< For a hybrid, in place of the three above.
  ReferenceScope scope;
  enum class Origin { cpu, gpu, cache };
  Origin origin = Origin::cpu;  ///< `gpu` if that computed any of it.
  Milliseconds orbit_time{};
  Milliseconds table_time{};  ///< What was left to do for the table once the orbit had arrived.

  /// Of all its orbits together.
  std::int64_t steps() const;
  /// The host memory that it takes.
  std::int64_t bytes() const;

  void serialise(auto& serialiser) { serialiser(request, store, table, edge, hybrid, scope, origin); }
};

constexpr std::string_view name_of(Reference::Origin origin) {
  return origin == Reference::Origin::cpu ? "cpu" : origin == Reference::Origin::gpu ? "gpu" : "cache";
}

/// Whether the reference that `built` will give serves `wanted`, unless it ends at a nucleus too far from
/// that.
bool may_serve(const ReferenceRequest& built, const ReferenceRequest& wanted);
/// Whether it is sure to serve `wanted`.
bool will_serve(const ReferenceRequest& built, const ReferenceRequest& wanted);
bool serves(const ReferenceRequest& built, const ReferenceScope& scope, const ReferenceRequest& wanted);
inline bool serves(const Reference& reference, const ReferenceRequest& wanted) {
  return serves(reference.request, reference.scope, wanted);
}

}  // namespace mandelscope
