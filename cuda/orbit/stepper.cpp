#include "cuda/orbit/stepper.hpp"

#include <algorithm>
#include <cassert>
#include <chrono>
#include <cstddef>
#include <thread>
#include <utility>

#include "cuda/check.hpp"
#include "cuda/orbit/launch.hpp"
#include "cuda/orbit/planner.hpp"
#include "cuda/orbit/tables.hpp"

namespace mandelscope {
namespace gpu_orbit {
namespace {

constexpr std::uint64_t slice_nanoseconds = 3'000'000;

/// An array on the card that only grows, and by doubling, since freeing one waits for every stream.
template <class Value>
class DeviceArray {
 public:
  Value* data() const { return memory_.get(); }

  /// The contents may be lost.
  void reserve(std::size_t count) {
    if (count <= capacity_) return;
    const std::size_t capacity = std::max(count, 2 * capacity_);
    void* memory = nullptr;
    check(cudaMalloc(&memory, capacity * sizeof(Value)), "taking the card's memory for an orbit");
    memory_.reset(static_cast<Value*>(memory));
    capacity_ = capacity;
  }

  void assign(const std::vector<Value>& values, cudaStream_t stream) {
    reserve(values.size());
    // From ordinary memory, this returns only once the bytes have been read.
    check(
        cudaMemcpyAsync(data(), values.data(), values.size() * sizeof(Value), cudaMemcpyHostToDevice, stream),
        "copying to the card");
  }

 private:
  Owner<Value*, cudaFree> memory_;
  std::size_t capacity_ = 0;
};

/// Short naps cost a slice 1% of its speed and a tenth of a core. The driver's own sleep costs 15% of the
/// speed, and its spinning a whole core.
void nap_until_idle(cudaStream_t stream) {
  cudaError_t status = cudaSuccess;
  while ((status = cudaStreamQuery(stream)) == cudaErrorNotReady) {
    forget(status);
    std::this_thread::sleep_for(std::chrono::microseconds(20));
  }
  check(status, "computing an orbit");
}

CardLimits limits_of(int device) {
  const auto attribute = [&](cudaDeviceAttr which) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, which, device), "asking about a device");
    return value;
  };
  // A few multiprocessors stay free, for other kernels' blocks that need a whole one.
  const int multiprocessors = attribute(cudaDevAttrMultiProcessorCount);
  const int blocks = std::max(1, multiprocessors - std::max(1, multiprocessors / 32));
  return {attribute(cudaDevAttrCooperativeLaunch) != 0 ? blocks : 1,
          attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin),
          attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio) <= 4};
}

class CudaStepper final : public OrbitStepper {
 public:
  CudaStepper(int device, const CardShare& share) : device_(device) {
    check(cudaSetDevice(device_), "starting");
    const CardLimits whole = limits_of(device_);
    check(allow_shared_bytes(whole.shared_bytes), "loading a kernel");
    card_ = {std::min(whole.blocks, share.multiprocessors), std::min(whole.shared_bytes, share.shared_bytes),
             whole.has_fast_doubles && share.fast_doubles};

    int lowest = 0, highest = 0;
    check(cudaDeviceGetStreamPriorityRange(&lowest, &highest), "starting");
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, highest), "starting");
    stream_.reset(stream);
    void* pinned = nullptr;
    check(cudaHostAlloc(&pinned, sizeof(StepReport), cudaHostAllocDefault), "pinning host memory");
    host_report_.reset(static_cast<StepReport*>(pinned));
    report_.reserve(1);
    // A launch may stop short of the values that are copied back.
    check(cudaMemsetAsync(report_.data(), 0, sizeof(StepReport), stream), "starting");
  }

  bool takes(std::int64_t bits) const override { return best_plan(bits, most_digit_bits, card_).has_value(); }

  void load(const FixedComplex& z, const FixedComplex& c) override {
    assert(z.bits == c.bits);
    c_ = c;
    start_from(z, most_digit_bits);
  }

  std::size_t advance(std::span<Offset> values, OrbitGauge& gauge) override {
    if (values.empty()) return 0;
    const int most_steps = static_cast<int>(std::min<std::size_t>(values.size(), StepReport::capacity));
    const StepReport& report = *host_report_;
    do {
      run_slice(most_steps, gauge);
      current_ = (current_ + report.steps) % 2;
      // Digits in a pattern add up where random ones cancel. Two bits fewer leave a sixteenth of the error.
      if (report.in_doubt) start_from(value(), plan_.value().format.bits - 2);
    } while (report.steps == 0);
    gauge = report.gauge;
    std::copy_n(report.values, report.steps, values.begin());
    return static_cast<std::size_t>(report.steps);
  }

  FixedComplex value() override {
    const DigitFormat& format = plan_.value().format;
    std::vector<Digit> digits(format.count);
    check(cudaMemcpyAsync(digits.data(), digits_.data() + current_ * format.count,
                          digits.size() * sizeof(Digit), cudaMemcpyDeviceToHost, stream()),
          "copying from the card");
    check(cudaStreamSynchronize(stream()), "copying from the card");
    return from_digits(digits, format);
  }

 private:
  /// Also makes the device the calling thread's.
  cudaStream_t stream() const {
    check(cudaSetDevice(device_), "choosing the device");
    return stream_.get();
  }

  void start_from(const FixedComplex& z, int digit_bits) {
    const std::optional<StepPlan> before = std::exchange(plan_, std::nullopt);  // until the arrays are whole
    const std::optional<StepPlan> plan = best_plan(c_.bits, digit_bits, card_);
    if (!plan)
      throw DeviceError("the card cannot square this number of " + std::to_string(c_.bits) + " bits");
    const bool has_twiddles = before && before->rows == plan->rows && before->columns == plan->columns;
    const cudaStream_t on = stream();
    if (!has_twiddles) twiddles_.assign(twiddles_of(*plan), on);
    addends_.assign(addends_of(c_, plan->format), on);
    digits_.reserve(2 * plan->format.count);
    digits_.assign(to_digits(z, plan->format), on);
    points_.reserve(2 * plan->length());
    current_ = 0;
    plan_ = plan;
  }

  /// Leaves the outcome in `host_report_`.
  void run_slice(int most_steps, const OrbitGauge& gauge) {
    constexpr std::size_t header_bytes = offsetof(StepReport, values);
    const StepPlan& plan = plan_.value();
    const StepArrays arrays{twiddles_.data(), addends_.data(), digits_.data(), points_.data(),
                            points_.data() + plan.length()};
    const cudaStream_t on = stream();
    check(cudaMemsetAsync(report_.data(), 0, header_bytes, on), "computing an orbit");
    check(launch_steps({plan, arrays, current_, most_steps, slice_nanoseconds, gauge, report_.data()}, on),
          "launching the orbit's kernel");
    check(cudaMemcpyAsync(host_report_.get(), report_.data(), header_bytes + most_steps * sizeof(Offset),
                          cudaMemcpyDeviceToHost, on),
          "copying from the card");
    nap_until_idle(on);
  }

  int device_;
  CardLimits card_;
  Owner<cudaStream_t, cudaStreamDestroy> stream_;
  Owner<StepReport*, cudaFreeHost> host_report_;
  DeviceArray<StepReport> report_;
  DeviceArray<Element> twiddles_, addends_, points_;
  DeviceArray<Digit> digits_;

  FixedComplex c_;
  std::optional<StepPlan> plan_;
  int current_ = 0;  ///< Which of the two numbers in `digits_` is z.
};

}  // namespace
}  // namespace gpu_orbit

std::unique_ptr<OrbitStepper> make_cuda_stepper(int device, const CardShare& share) {
  return std::make_unique<gpu_orbit::CudaStepper>(device, share);
}

}  // namespace mandelscope
