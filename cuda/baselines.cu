// What our kernels are measured against: the classic teaching programs' launches, and the card's ceiling.
#include "cuda/launches.hpp"
#include "cuda/thread_grid.cuh"

namespace mandelscope {
namespace {

/// A test at every step, and no shortcuts.
template <class Real>
__device__ void classic_pixel(const Direct<Real, false>& direct, const Samples& samples, int column,
                              int row) {
  const Complex<Real> c = direct.constant(direct.placement.grid.point(column, row));
  const auto limit = static_cast<int>(direct.escape.limit);
  Complex<Real> z = c;
  int count = 1;
  for (; count <= limit && direct.escape.holds(z); ++count) z = Quadratic::step(z, c);

  const std::int64_t index = samples.size.index(column, row);
  samples.set_count(index, count <= limit ? count : mark::exhausted);
  if (samples.fractions != nullptr) samples.fractions[index] = direct.escape.fraction(z);
  if (samples.work != nullptr) samples.work[index] = count;
}

template <class Real>
__global__ void pixel_a_thread(const __grid_constant__ Direct<Real, false> direct,
                               const __grid_constant__ Samples samples) {
  if (samples.size.holds(thread_column(), thread_row()))
    classic_pixel(direct, samples, thread_column(), thread_row());
}

template <class Real>
__global__ void run_a_thread(const __grid_constant__ Direct<Real, false> direct,
                             const __grid_constant__ Samples samples, int run) {
  const std::int64_t first = std::int64_t{thread_column()} * run;
  auto column = static_cast<int>(first % samples.size.width);
  auto row = static_cast<int>(first / samples.size.width);
  for (int i = 0; i < run && row < samples.size.height; ++i) {
    classic_pixel(direct, samples, column, row);
    if (++column == samples.size.width) {
      column = 0;
      ++row;
    }
  }
}

template <class Real>
void launch_with(const Direct<Real, false>& direct, const Samples& samples, ClassicLaunch classic,
                 cudaStream_t stream) {
  if (classic == ClassicLaunch::pixel_runs) {
    constexpr int side = 512;
    const auto run = static_cast<int>((samples.size.area() + side * side - 1) / (side * side));
    run_a_thread<<<side, side, 0, stream>>>(direct, samples, run);
    return;
  }
  const int width = classic == ClassicLaunch::thread_per_block ? 1
                    : classic == ClassicLaunch::rows_of_32     ? 32
                                                               : 256;
  pixel_a_thread<<<grid_for(samples.size, {width, 1}), width, 0, stream>>>(direct, samples);
}

constexpr int chains = 8;
constexpr int threads = 256;
constexpr int blocks = 16384;

template <class Real>
__global__ void multiply_and_add(Real factor, int steps, Real* sink) {
  Real values[chains];
  for (int i = 0; i < chains; ++i) values[i] = static_cast<Real>(threadIdx.x + i);
#pragma unroll 32
  for (int step = 0; step < steps; ++step) {
    for (Real& value : values) value = mul_add(value, factor, factor);
  }
  Real sum = 0;
  for (const Real value : values) sum += value;
  if (sum < 0) *sink = sum;  // never, but the compiler cannot know
}

}  // namespace

void launch_classic(const Slice& slice, ClassicLaunch classic, cudaStream_t stream) {
  if (const auto* const in_floats = std::get_if<Direct<float, false>>(&slice.iterator)) {
    launch_with(*in_floats, slice.list.samples, classic, stream);
  } else {
    launch_with(std::get<Direct<double, false>>(slice.iterator), slice.list.samples, classic, stream);
  }
}

double launch_multiply_adds(bool doubles, void* sink, cudaStream_t stream) {
  constexpr int steps = 2048;
  if (doubles) {
    multiply_and_add<<<blocks, threads, 0, stream>>>(0.75, steps, static_cast<double*>(sink));
  } else {
    multiply_and_add<<<blocks, threads, 0, stream>>>(0.75F, steps, static_cast<float*>(sink));
  }
  return 1.0 * blocks * threads * chains * steps;
}

}  // namespace mandelscope
