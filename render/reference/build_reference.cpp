#include "render/reference/build_reference.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "render/reference/hybrid/hybrid_reference.hpp"

namespace mandelscope {
namespace {

using Patience = OrbitRequest::Patience;

std::vector<OrbitRequest> orbits_for(const ReferenceRequest& request, Patience patience) {
  OrbitRequest own = request.own_orbit();
  if (!request.fractal.is_julia()) {
    own.patience = patience;
    return {own};
  }
  // A pixel that rebases is squared, so the orbit of 0 has to resolve the square of a pixel.
  const double log2_square = 2 * std::min(request.log2_pixel - ReferenceRequest::spare_depth, 0.0);
  return {{{Point{}, own.origin.c}, true, log2_square, log2_square, own.escape_radius, own.limit}, own};
}

/// A Julia set's own orbit that stops near 0 would have gone on as the orbit of 0 does.
bool may_graze(const std::vector<OrbitSummary>& orbits) {
  return orbits.back().grazes ||
         (orbits.back().ending == OrbitSummary::Ending::period && orbits.front().grazes);
}

/// A reference on its way.
class ReferenceBuilder {
 public:
  ReferenceBuilder(const ReferenceRequest& request, const OrbitDevices& devices)
      : ReferenceBuilder(request, devices,
                         request.rules.waits_out_stalls ? Patience::while_cheap : Patience::none) {}

  /// Returns whether every orbit has ended, which it does early only for `pause`.
  bool run(const Progress& progress, Clock::time_point pause) {
    const std::array<OrbitSink, 2> sinks{[&](auto values) { table_.append(values); },
                                         [&](auto values) { store_.append(values); }};
    while (summaries_.size() < orbits_.size()) {
      if (!stream().run(sinks, progress, pause)) return false;
      summaries_.push_back(stream().summary());
      stream_.reset();
      store_.end_orbit();
      table_.end_orbit();
    }
    return true;
  }

  Reference finish(const Progress& progress) && {
    if (summaries_.back().ending == OrbitSummary::Ending::stall)
      return up_to_nucleus(summaries_.back().log2_to_nucleus, progress);
    Reference reference{.request = request_};
    for (const OrbitSummary& orbit : summaries_) {
      if (orbit.ending == OrbitSummary::Ending::limit) reference.scope.highest_limit = request_.limit;
      if (orbit.used_gpu) reference.origin = Reference::Origin::gpu;
    }
    if (summaries_.back().ending == OrbitSummary::Ending::period) {
      reference.scope.log2_smallest_radius =
          summaries_.back().log2_to_nucleus - ReferenceRequest::spare_radius;
    }
    if (may_graze(summaries_)) reference.edge = find_band_edge(orbits_.back(), progress);
    const Clock::time_point started = Clock::now();
    reference.table = std::move(table_).finish(store_);
    reference.store = std::move(store_).finish();
    reference.table_time = Clock::now() - started;
    return reference;
  }

  /// While it is paused.
  void serialise(Serialiser& serialiser) {
    serialiser(summaries_, store_, table_);
    if (summaries_.size() >= orbits_.size()) throw IoError("the checkpoint is damaged");
    try {
      stream().serialise(serialiser);
    } catch (const InputError& error) {
      throw IoError(error.what());
    }
  }

 private:
  ReferenceBuilder(const ReferenceRequest& request, const OrbitDevices& devices, Patience patience)
      : request_(request),
        devices_(devices),
        orbits_(orbits_for(request, patience)),
        store_(request.rules, request.c()),
        table_(request.rules) {}

  /// Starts again, as if for a larger picture that has the same pixels and takes in the nucleus.
  Reference up_to_nucleus(double log2_distance, const Progress& progress) const {
    const int lost_bits = static_cast<int>(std::ceil(log2_distance - request_.log2_radius + 0.01));
    ReferenceRequest larger = request_;
    larger.log2_radius += lost_bits;
    larger.rules.log2_epsilon -= lost_bits;
    ReferenceBuilder again(larger, devices_, Patience::endless);
    again.run(progress, Clock::time_point::max());
    Reference reference = std::move(again).finish(progress);
    reference.request = request_;
    ReferenceScope& scope = reference.scope;
    scope.log2_smallest_radius_in_floats = scope.log2_smallest_radius;
    scope.log2_smallest_radius -= lost_bits;
    return reference;
  }

  OrbitStream& stream() { return stream_ ? *stream_ : stream_.emplace(orbits_[summaries_.size()], devices_); }

  const ReferenceRequest& request_;
  const OrbitDevices& devices_;
  std::vector<OrbitRequest> orbits_;
  std::vector<OrbitSummary> summaries_;  ///< Of those that have ended.
  std::optional<OrbitStream> stream_;    ///< Of the next.
  OrbitStoreWriter store_;
  SkipTableBuilder table_;
};

Reference build_with_checkpoints(const ReferenceRequest& request, const Progress& progress,
                                 const ReferenceSources& sources) {
  const Clock::time_point started = Clock::now();
  const OrbitCache& cache = *sources.cache;
  auto builder = std::make_unique<ReferenceBuilder>(request, sources.devices);
  const auto transfer = [&](Serialiser& serialiser) { builder->serialise(serialiser); };
  const bool resumed = cache.load_progress(request, transfer, progress.stop);
  if (!resumed) builder = std::make_unique<ReferenceBuilder>(request, sources.devices);
  Milliseconds interval = sources.between_checkpoints;
  while (!builder->run(progress, Clock::now() + std::chrono::duration_cast<Clock::duration>(interval))) {
    const Clock::time_point paused = Clock::now();
    cache.save_progress(request, transfer, progress.stop);
    interval = std::max<Milliseconds>(interval, 20 * (Clock::now() - paused));
  }
  Reference reference = std::move(*builder).finish(progress);
  builder.reset();
  if (resumed || Clock::now() - started > sources.worth_keeping) {
    cache.drop_progress(request);
    cache.keep(reference, progress.stop);
  }
  return reference;
}

Reference obtain(const ReferenceRequest& request, const Progress& progress, const ReferenceSources& sources,
                 const ReferenceRequest* view) {
  if (sources.cache) {
    if (std::optional<Reference> kept = sources.cache->find(request, view, progress.stop))
      return std::move(*kept);
  }
  if (request.fractal.is_hybrid()) {
    const Clock::time_point started = Clock::now();
    Reference reference = build_hybrid_reference(request, progress);
    if (sources.cache && Clock::now() - started > sources.worth_keeping)
      sources.cache->keep(reference, progress.stop);
    return reference;
  }
  if (sources.cache) return build_with_checkpoints(request, progress, sources);
  ReferenceBuilder builder(request, sources.devices);
  builder.run(progress, Clock::time_point::max());
  return std::move(builder).finish(progress);
}

}  // namespace

Reference build_reference(const ReferenceRequest& request, const Progress& progress,
                          const ReferenceSources& sources, const ReferenceRequest* view) {
  const Clock::time_point started = Clock::now();
  Reference reference = obtain(request, progress, sources, view);
  reference.orbit_time = Clock::now() - started - reference.table_time;
  return reference;
}

}  // namespace mandelscope
