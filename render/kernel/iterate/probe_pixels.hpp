#pragma once

#include "render/kernel/iterate/attraction_probe.hpp"
#include "render/kernel/iterate/perturbation.hpp"
#include "render/kernel/iterate/work_list.hpp"

namespace mandelscope {

/// Takes some of the pixels that wait in a queue further, in place, with a probe beside each. One that is
/// shown to be inside gets its mark. One that escapes or runs out is left for the ordinary kernels to finish.
template <class Iterator>
struct ProbePixels {
  static constexpr int width = 32;
  using Probe = AttractionProbe<typename Iterator::Real>;

  Iterator iterator;
  WorkList list;
  DevicePointer<Probe> probes;  ///< One for each place in the queue.
  std::uint32_t first;
  std::uint32_t end;
  std::uint32_t begun;  ///< The probes before this place are under way already.
  std::uint32_t steps;

  MANDELSCOPE_PORTABLE void operator()(int x, int y) const {
    const std::uint32_t place = first + static_cast<std::uint32_t>(y * width + x);
    if (place >= end) return;
    PendingPixel<Iterator>& pending = list.queue.template at<Iterator>(place);
    const std::int64_t index = list.index_of(iterator.mapping.grid, pending.point);
    // A drag may bring a pixel back that it carried away, so even such a one needs a sound probe.
    if (place >= begun) copy_in_words(probes[place], Probe(iterator.julia));
    if (index < 0) return;
    Probe probe = probes[place];
    auto state = pending.state;
    const auto c = iterator.constant(pending.point);
    std::uint32_t work = 0;
    PixelStatus status = PixelStatus::running;
    while (status == PixelStatus::running && work < steps) {
      status = iterator.template advance<perturbation_run>(state, c, Iterator::longest_round, work, probe);
    }
    if (status != PixelStatus::running) probe.lose_track();
    pending.state = state;
    probes[place] = probe;
    // Past the limit a reference orbit may have ended, so what a pixel does there proves nothing.
    if (status == PixelStatus::inside && state.count + perturbation_run <= iterator.escape.limit) {
      list.record_cycle(iterator, c, index);
      list.samples.set_count(index, mark::inside);
    }
    if (list.samples.work != nullptr) list.samples.work[index] += work;
  }
};

}  // namespace mandelscope
