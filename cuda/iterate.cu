#include "cuda/grid.hpp"
#include "cuda/launches.hpp"
#include "render/kernel/gpu/cuda_shim.cuh"
#include "render/kernel/gpu/packed_pixels.hpp"

namespace mandelscope {
namespace {

__global__ void prologue(LaunchControl* control, std::uint64_t budget) {
  *control = {nanoseconds() + budget, {}};
}

/// The largest block that a kernel must fit, which limits its registers: to 80 for 768 threads, and to 64 for
/// 1,024. Left alone, one that retraces takes 180 for its rare search for cycles, and too few warps then run.
template <class Iterator>
constexpr int largest_block = is_retracing<Iterator>                                           ? 768
                              : Iterator::is_perturbed && Iterator::tracking == Tracking::none ? 1024
                                                                                               : 0;

template <class Iterator, int run>
__global__ void __launch_bounds__(largest_block<Iterator>)
    start_kernel(const __grid_constant__ Iterator iterator, const __grid_constant__ WorkList list,
                 int pixels_per_thread, bool watched, LaunchControl* control) {
  start_pixels<Iterator, run>(iterator, list, pixels_per_thread, watched, control);
}

template <class Real, int run, bool brief>
__global__ void plain_kernel(const __grid_constant__ Direct<Real, Tracking::none> direct,
                             const __grid_constant__ WorkList list, int pixels_per_thread, bool watched,
                             LaunchControl* control) {
  plain_pixels<Real, run, brief>(direct, list, pixels_per_thread, watched, control);
}

template <int run>
__global__ void packing_kernel(const __grid_constant__ BareDirect direct,
                               const __grid_constant__ WorkList list, Tiling tiling, bool watched,
                               LaunchControl* control) {
  extern __shared__ PackedPixel shelves[];  // NOLINT(modernize-avoid-c-arrays): CUDA has no other form
  PackingWarp<run>(direct, list, watched, control, shelves + thread_in_block() - lane_index()).work(tiling);
}

template <class Iterator, int run>
__global__ void __launch_bounds__(largest_block<Iterator>)
    resume_kernel(const __grid_constant__ Iterator iterator, const __grid_constant__ WorkList list,
                  LaunchControl* control) {
  __shared__ std::uint32_t first;
  resume_pixels<Iterator, run>(iterator, list, control, first);
}

template <class Iterator>
struct Kernels {
  using Start = void (*)(Iterator, WorkList, int, bool, LaunchControl*);
  Start start;
  void (*resume)(Iterator, WorkList, LaunchControl*);
  Start plain = start;  ///< For a slice that `is_plain`,
  Start brief = start;  ///< and for one that `is_brief` too.
};

template <class Iterator>
constexpr bool is_bare_direct = std::is_same_v<Iterator, Direct<typename Iterator::Real, Tracking::none>>;

template <class Iterator, int run>
Kernels<Iterator> kernels_with_run() {
  Kernels<Iterator> kernels{start_kernel<Iterator, run>, resume_kernel<Iterator, run>};
  if constexpr (is_bare_direct<Iterator>) {
    kernels.plain = plain_kernel<typename Iterator::Real, run, false>;
    kernels.brief = plain_kernel<typename Iterator::Real, run, true>;
  }
  return kernels;
}

/// Distances and perturbation make a step dear enough for one short run to serve.
template <class Iterator>
Kernels<Iterator> kernels_for(const Launch& launch) {
  if constexpr (is_bare_direct<Iterator>) {
    if (launch.run_length > 16) return kernels_with_run<Iterator, 32>();
    if (launch.run_length > 8) return kernels_with_run<Iterator, 16>();
  }
  return kernels_with_run<Iterator, 8>();
}

/// The warps do not depend on one another, so the blocks have one size whatever the tiles' shape.
void launch_packing(const BareDirect& direct, const Slice& slice, bool watched, LaunchControl* control,
                    cudaStream_t stream) {
  constexpr int warps_per_block = 4;
  constexpr int threads = warps_per_block * lanes_per_warp;
  constexpr int blocks_per_multiprocessor = 8;
  int device = 0;
  int multiprocessors = 1;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device);
  const Tiling tiling(slice.list.samples.size, slice.launch.block);
  const auto blocks = std::min<unsigned>(multiprocessors * blocks_per_multiprocessor,
                                         (tiling.count + warps_per_block - 1) / warps_per_block);
  const auto kernel = slice.launch.run_length > 16 ? packing_kernel<32> : packing_kernel<16>;
  kernel<<<blocks, threads, threads * sizeof(PackedPixel), stream>>>(direct, slice.list, tiling, watched,
                                                                     control);
}

template <class Iterator>
void launch_with(const Iterator& iterator, const Slice& slice, LaunchControl* control, cudaStream_t stream) {
  const WorkList& list = slice.list;
  const Launch& launch = slice.launch;
  const Kernels<Iterator> kernels = kernels_for<Iterator>(launch);
  if (list.to_resume > 0) {
    const auto threads = static_cast<unsigned>(launch.block.area());
    kernels.resume<<<(list.to_resume + threads - 1) / threads, threads, 0, stream>>>(iterator, list, control);
    return;
  }
  const Size lattice = list.pass.lattice();
  const bool watched = needs_watching(lattice, iterator.escape.limit);
  if constexpr (std::is_same_v<Iterator, BareDirect>) {
    if (is_plain(iterator, list) && !is_brief(iterator.escape.limit, list) && suits_packing(iterator, launch))
      return launch_packing(iterator, slice, watched, control, stream);
  }
  const auto start = !is_plain(iterator, list)               ? kernels.start
                     : is_brief(iterator.escape.limit, list) ? kernels.brief
                                                             : kernels.plain;
  start<<<start_grid(lattice, launch), dim3(launch.block.width, launch.block.height), 0, stream>>>(
      iterator, list, launch.pixels_per_thread, watched, control);
}

}  // namespace

void launch_prologue(LaunchControl* control, Milliseconds budget, cudaStream_t stream) {
  prologue<<<1, 1, 0, stream>>>(control, static_cast<std::uint64_t>(budget.count() * 1e6));
}

void launch_slice(const Slice& slice, LaunchControl* control, cudaStream_t stream) {
  std::visit([&](const auto& iterator) { launch_with(iterator, slice, control, stream); }, slice.iterator);
}

int oldest_compute_capability() { return std::min({__CUDA_ARCH_LIST__}) / 10; }

dim3 start_grid(Size lattice, const Launch& launch) {
  return grid_for(lattice, {launch.block.width, launch.block.height * launch.pixels_per_thread});
}

KernelAddresses kernel_addresses(const AnyIterator& kind, const Launch& launch) {
  return std::visit(
      [&]<class Iterator>(const Iterator&) {
        const auto [start, resume, plain, brief] = kernels_for<Iterator>(launch);
        const auto address = [](auto kernel) { return reinterpret_cast<const void*>(kernel); };
        return KernelAddresses{address(plain), {address(start), address(resume), address(brief)}};
      },
      kind);
}

}  // namespace mandelscope
