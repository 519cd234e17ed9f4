#include "cuda/ceilings.hpp"

#include <algorithm>

#include "cuda/cuda_backend.hpp"

namespace mandelscope {
namespace {

double ceiling(CudaBackend& backend, bool doubles) {
  const Memory sink = backend.allocate(sizeof(double));
  double best = 0;
  for (int run = 0; run < 8; ++run) {
    double count = 0;
    const Milliseconds time = backend.timed(
        [&](cudaStream_t stream) { count = launch_multiply_adds(doubles, sink.get(), stream); });
    best = std::max(best, 1e3 * count / time.count());
  }
  return best;
}

}  // namespace

std::optional<Ceilings> measure_ceilings(Backend& backend) {
  auto* const cuda = dynamic_cast<CudaBackend*>(&backend);
  if (cuda == nullptr) return std::nullopt;
  return Ceilings{ceiling(*cuda, false), ceiling(*cuda, true)};
}

}  // namespace mandelscope
