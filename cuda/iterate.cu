#include "cuda/plain_kernel.cuh"

namespace mandelscope {
namespace {

__global__ void prologue(Control* control, unsigned long long budget) {
  *control = {nanoseconds() + budget, {}};
}

template <class Iterator>
struct Kernels {
  void (*start)(Iterator, WorkList, int, bool, Control*);
  void (*resume)(Iterator, WorkList, Control*);
};

/// With a `list`, the start kernel may be one that suits only that.
template <int run, class Iterator>
Kernels<Iterator> kernels_with_run(const Iterator& iterator, const WorkList* list) {
  using Real = typename Iterator::Real;
  Kernels<Iterator> kernels{start_pixels<Iterator, run>, resume_pixels<Iterator, run>};
  if constexpr (std::is_same_v<Iterator, Direct<Real, false>>) {
    if (list != nullptr && is_plain(iterator, *list)) kernels.start = plain_pixels<Real, run>;
  }
  return kernels;
}

/// Distances and perturbation make a step dear enough for one short run to serve.
template <class Iterator>
Kernels<Iterator> kernels_for(const Iterator& iterator, const Launch& launch,
                              const WorkList* list = nullptr) {
  if constexpr (std::is_same_v<Iterator, Direct<typename Iterator::Real, false>>) {
    if (launch.run_length > 16) return kernels_with_run<32>(iterator, list);
    if (launch.run_length > 8) return kernels_with_run<16>(iterator, list);
  }
  return kernels_with_run<8>(iterator, list);
}

template <class Iterator>
void launch_with(const Iterator& iterator, const Slice& slice, Control* control, cudaStream_t stream) {
  const WorkList& list = slice.list;
  const Launch& launch = slice.launch;
  const Kernels<Iterator> kernels = kernels_for(iterator, launch, &list);
  if (list.to_resume > 0) {
    const auto threads = static_cast<unsigned>(launch.block.area());
    kernels.resume<<<(list.to_resume + threads - 1) / threads, threads, 0, stream>>>(iterator, list, control);
    return;
  }
  constexpr double few_steps = 2.5e8;  // a few milliseconds in the slowest card's doubles
  const Size lattice = list.pass.lattice();
  const bool watched =
      static_cast<double>(lattice.area()) * static_cast<double>(iterator.escape.limit) > few_steps;
  kernels.start<<<start_grid(lattice, launch), dim3(launch.block.width, launch.block.height), 0, stream>>>(
      iterator, list, launch.pixels_per_thread, watched, control);
}

}  // namespace

void launch_prologue(Control* control, Milliseconds budget, cudaStream_t stream) {
  prologue<<<1, 1, 0, stream>>>(control, static_cast<unsigned long long>(budget.count() * 1e6));
}

void launch_slice(const Slice& slice, Control* control, cudaStream_t stream) {
  std::visit([&](const auto& iterator) { launch_with(iterator, slice, control, stream); }, slice.iterator);
}

int oldest_compute_capability() { return std::min({__CUDA_ARCH_LIST__}) / 10; }

dim3 start_grid(Size lattice, const Launch& launch) {
  return grid_for(lattice, {launch.block.width, launch.block.height * launch.pixels_per_thread});
}

KernelAddresses kernel_addresses(const AnyIterator& kind, const Launch& launch) {
  return std::visit(
      [&](const auto& iterator) {
        const auto kernels = kernels_for(iterator, launch);
        return KernelAddresses{reinterpret_cast<const void*>(kernels.start),
                               reinterpret_cast<const void*>(kernels.resume)};
      },
      kind);
}

}  // namespace mandelscope
