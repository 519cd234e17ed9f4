#pragma once

#include <limits>

#include "cuda/iterate_kernels.cuh"

namespace mandelscope {

/// Whether `plain_pixels` can do this slice.
template <class Real>
bool is_plain(const Direct<Real, false>& direct, const WorkList& list) {
  constexpr std::uint32_t highest_limit = 256;  // above it, the general kernel is the faster
  const Samples& samples = list.samples;
  return list.pass.fresh && direct.escape.limit <= std::min(list.quota, highest_limit) && !direct.julia &&
         direct.placement.grid.spokes == nullptr && samples.work == nullptr && list.parked.room == 0;
}

/// A whole picture at a limit so low that no pixel needs a queue, a clock or a search for cycles. Leaving
/// those out halves the time of a wide view, whose pixels take a few steps each.
template <class Real, int run>
__global__ void plain_pixels(const __grid_constant__ Direct<Real, false> direct,
                             const __grid_constant__ WorkList list, int pixels_per_thread, bool watched,
                             Control* control) {
  const Samples& samples = list.samples;
  const int column = thread_column();
  const auto row_step = static_cast<int>(blockDim.y);
  int row = block_row() * pixels_per_thread * row_step + static_cast<int>(threadIdx.y);
  const int end_row = min(row + pixels_per_thread * row_step, samples.size.height);
  if (column >= samples.size.width) return;
  if (watched && is_late(control)) return leave_unstarted(list, column, row, row_step, end_row, control);

  const auto limit = static_cast<int>(direct.escape.limit);
  const Real bailout = direct.escape.bailout;
  constexpr Real never = std::numeric_limits<Real>::quiet_NaN();
  std::int64_t index = samples.size.index(column, row);
  for (; row < end_row; row += row_step, index += samples.size.index(0, row_step)) {
    const Complex<Real> c =
        direct.centre + direct.placement.flat_at(direct.placement.grid.point(column, row));
    DirectOrbit<Real, false, Quadratic> orbit{{c}};
    int count = mark::inside;
    if (!direct.test_cardioid || !Quadratic::plainly_inside(c)) {
      count = 1 + orbit.take_tested_steps(c, {}, bailout, first_steps);
      if (count > first_steps) {
        const unsigned together = __activemask();
        const bool escaping = orbit.template take_runs<run>(c, {}, bailout, {never, never},
                                                            max(limit, count + 1), count) == Fate::escaping;
        __syncwarp(together);  // or each run would be followed by a replay for the few lanes that it lost
        count = escaping ? count + orbit.take_tested_steps(c, {}, bailout, run) : limit + 1;
      }
      if (count > limit) count = mark::exhausted;
    }
    samples.counts[index] = count;
    if (samples.fractions != nullptr) samples.fractions[index] = direct.escape.fraction(orbit.z);
  }
}

}  // namespace mandelscope
