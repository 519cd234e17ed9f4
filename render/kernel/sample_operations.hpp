#pragma once

#include "render/kernel/samples.hpp"

// Operations that move samples about. Like all operations, each is called once for every pixel of a size.
namespace mandelscope {

/// Marks every pixel unstarted.
struct ClearSamples {
  Samples samples;

  MANDELSCOPE_PORTABLE void operator()(int x, int y) const {
    samples.set_count(samples.size.index(x, y), mark::unstarted);
  }
};

/// Copies samples to where a drag has taken them. What it uncovers is unstarted.
struct ShiftSamples {
  Samples from;
  Samples to;
  int right, down;

  MANDELSCOPE_PORTABLE void operator()(int x, int y) const {
    const bool kept = from.size.holds(x - right, y - down);
    to.set(to.size.index(x, y), kept ? from.at(from.size.index(x - right, y - down)) : Sample{});
  }
};

/// Gives the pixels without a count another chance: each mark is replaced by the field of its name.
struct ReplaceMarks {
  Samples samples;
  int exhausted, parked, queued;

  MANDELSCOPE_PORTABLE void operator()(int x, int y) const {
    const std::int64_t i = samples.size.index(x, y);
    const std::int64_t count = samples.count(i);
    if (count == mark::exhausted) samples.set_count(i, exhausted);
    if (count == mark::parked) samples.set_count(i, parked);
    if (count == mark::queued) samples.set_count(i, queued);
  }
};

/// Packs a lattice of samples, for the host to read.
struct GatherSamples {
  Samples samples;
  int left, top, stride;
  Size lattice;
  DevicePointer<BriefSample> out;

  MANDELSCOPE_PORTABLE void operator()(int x, int y) const {
    const Sample sample = samples.at(samples.size.index(left + stride * x, top + stride * y));
    out[lattice.index(x, y)] = {sample.count, sample.fraction, sample.work, sample.distance};
  }
};

/// Writes the planes that a file wants; any may be null. Whatever did not escape has the count −1.
struct ExportSamples {
  Samples samples;
  DevicePointer<std::int64_t> counts;
  PerPlane<AsPointer> planes;

  MANDELSCOPE_PORTABLE void operator()(int x, int y) const {
    const std::int64_t i = samples.size.index(x, y);
    const Sample sample = samples.at(i);
    if (counts != nullptr) counts[i] = sample.count < 0 ? -1 : sample.count;
    store_planes(planes, i, sample);
  }
};

}  // namespace mandelscope
