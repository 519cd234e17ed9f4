#include <fmt/core.h>

#include "render/device/cpu/cpu_backend.hpp"
#include "render/device/opencl/command_queue.hpp"
#include "render/device/opencl/interop.hpp"
#include "render/device/opencl/pacer.hpp"
#include "render/device/opencl/self_test.hpp"
#include "render/device/slice.hpp"

namespace mandelscope {
namespace opencl {
namespace {

template <class Functor>
constexpr bool needs_doubles = std::is_same_v<Functor, double>;
template <class Iterator>
  requires requires { typename Iterator::Real; }
constexpr bool needs_doubles<Iterator> = needs_doubles<typename Iterator::Real>;
template <class Iterator>
constexpr bool needs_doubles<ProbePixels<Iterator>> = needs_doubles<Iterator>;

/// A kernel's own limit is known only once it is built, and no count depends on the shape.
Size fitted(Size group, const BuiltKernel& kernel) {
  while (group.area() > kernel.max_threads) (group.height > 1 ? group.height : group.width) /= 2;
  return group;
}

int ceiling_of(std::int64_t dividend, std::int64_t divisor) {
  return static_cast<int>((dividend + divisor - 1) / divisor);
}

/// Where the device cannot run a kernel, the CPU back end runs the same code on the device's buffers. That is
/// how a device without doubles draws every view, and how the window goes on while the driver compiles.
class OpenClBackend final : public Backend {
 public:
  explicit OpenClBackend(Target target) : target_(std::move(target)) {}

  /// OpenCL does not tell how fast doubles are, and on nearly every GPU they are slow.
  BackendInfo info() const override {
    return {"opencl", target_.name, target_.has_doubles && !target_.is_gpu, true, false};
  }

  KernelAttributes kernel_attributes(KernelKind /*kind*/, const Launch& launch, Size size) const override {
    KernelAttributes facts{.max_threads =
                               static_cast<int>(target_.fact<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE))};
    facts.refusal = launch.refusal(facts.max_threads, "this device");
    if (facts.refusal.empty()) {
      facts.grid = {ceiling_of(size.width, launch.block.width),
                    ceiling_of(size.height, std::int64_t{launch.block.height} * launch.pixels_per_thread)};
    }
    return facts;
  }

  void never_wait_for_compiler() override { waits_for_compiler_ = false; }

  std::unique_ptr<SharedPixelBuffer> share_pixel_buffer(unsigned buffer_name) override {
    return opencl::share_pixel_buffer(buffer_name, target_, context_.get(), queue_.handle(), space_);
  }

  Memory allocate(std::size_t bytes) override { return space_.allocate(bytes); }
  Memory allocate_host(std::size_t bytes) override { return queue_.pinned(bytes); }
  void upload(void* to, std::span<const std::byte> from) override { queue_.write(space_.place_of(to), from); }
  void download(std::span<std::byte> to, const void* from) override {
    queue_.read(to, space_.place_of(from));
  }
  void finish() override { queue_.finish(); }

  void apply(const Operation& operation, Size size) override {
    if (size.area() == 0) return;
    std::visit(
        [&]<class Functor>(const Functor& functor) {
          if (const BuiltKernel* const kernel =
                  kernel_for<Functor>(KernelName::Kind::apply, operation.functor.index())) {
            queue_.launch(kernel->kernel.get(), {OperationArguments<Functor>{functor, size}, space_}, size,
                          fitted({32, 4}, *kernel));
            return;
          }
          HostView view(space_, queue_.handle());
          Functor lent = functor;
          for_each_address([&](auto& pointer) { view.translate(pointer); }, lent);
          cpu_->apply({lent}, size);
        },
        operation.functor);
  }

  SliceReport iterate(const Slice& slice) override {
    const auto kind = slice.list.to_resume > 0 ? KernelName::Kind::resume : KernelName::Kind::start;
    const BuiltKernel* const kernel = std::visit(
        [&]<class Iterator>(const Iterator&) { return kernel_for<Iterator>(kind, slice.iterator.index()); },
        slice.iterator);
    if (kernel == nullptr) return iterate_on_cpu(slice);

    // The most that any maker's compute unit holds. A CPU's core takes one work-group at a time.
    const int resident_threads = std::max(target_.compute_units, 1) * (target_.is_gpu ? 2560 : 128);
    Pacer& pacer = pacers_.try_emplace({kind, slice.iterator.index()}, resident_threads).first->second;
    const Workload allowed = pacer.allowance(slice.budget);
    const Launched launched =
        kind == KernelName::Kind::resume ? resume(slice, *kernel, allowed) : start(slice, *kernel, allowed);
    pacer.observe(slice.budget, {launched.clock.ticks, launched.clock.most_steps, launched.pixels},
                  launched.time);
    return {launched.clock.counters, launched.time};
  }

 private:
  struct Launched {
    WorkClock clock;
    Milliseconds time;
    std::int64_t pixels = 0;  ///< That began in time.
  };

  /// Null while another thread builds it.
  const BuiltKernel* built(KernelName name) {
    return waits_for_compiler_ ? &kernels_.wait_for(name) : kernels_.if_ready(name);
  }

  /// Runs the self-test, once its kernels are built.
  template <class Real>
  void test(std::optional<bool>& verdict) {
    const std::size_t index = AnyIterator(Direct<Real, Tracking::none>{}).index();
    if (verdict || built({KernelName::Kind::start, index}) == nullptr ||
        built({KernelName::Kind::resume, index}) == nullptr) {
      return;
    }
    verdict = true;  // so that the test's own launches reach the device
    try {
      verdict = passes_self_test<Real>(*this, *cpu_);
    } catch (const DeviceError&) {
      verdict.reset();
      throw;
    }
  }

  /// Null if the CPU has to stand in.
  template <class Functor>
  const BuiltKernel* kernel_for(KernelName::Kind kind, std::size_t index) {
    test<float>(floats_are_right_);
    if (!floats_are_right_.has_value()) return nullptr;
    if (!*floats_are_right_)
      throw DeviceError("the OpenCL device fails its self-test: its counts are not the CPU's");
    if constexpr (needs_doubles<Functor>) {
      // Mesa's llvmpipe can offer doubles, but does not fuse their multiply-adds.
      if (target_.has_doubles) test<double>(doubles_are_right_);
      if (doubles_are_right_ != true) return nullptr;
    }
    return built({kind, index});
  }

  SliceReport iterate_on_cpu(Slice slice) {
    HostView view(space_, queue_.handle());
    const auto translate = [&](auto& pointer) { view.translate(pointer); };
    std::visit([&](auto& iterator) { for_each_address(translate, iterator, slice.list); }, slice.iterator);
    return cpu_->iterate(slice);
  }

  /// Starts as many of the pass's rows as are allowed.
  Launched start(const Slice& slice, const BuiltKernel& kernel, const Workload& allowed) {
    WorkList list = slice.list;
    Pass& pass = list.pass;
    const Size group = fitted(slice.launch.block, kernel);
    const Size lattice = pass.lattice();
    const int group_rows = group.height * slice.launch.pixels_per_thread;
    const int groups_down =
        ceiling_of(std::min(allowed.pixels, lattice.area()), std::int64_t{lattice.width} * group_rows);
    const int rows = std::min(groups_down * group_rows, lattice.height);
    if (rows < lattice.height) {
      if (std::exchange(pass.fresh, false)) apply({ClearSamples{list.samples}}, list.samples.size);
      pass.rect.height = rows * pass.stride;
    }
    Launched launched = run(slice, list, kernel, allowed, {lattice.width, groups_down * group.height}, group);
    std::uint32_t& first_row_left = launched.clock.counters.first_row_left;
    const auto end_row = static_cast<std::uint32_t>(pass.rect.y + rows * pass.stride);
    const int rows_done = static_cast<int>(std::min(first_row_left, end_row) - pass.rect.y) / pass.stride;
    launched.pixels = std::int64_t{std::max(rows_done, 1)} * lattice.width;
    if (rows < lattice.height) first_row_left = std::min(first_row_left, end_row);
    return launched;
  }

  Launched resume(const Slice& slice, const BuiltKernel& kernel, const Workload& allowed) {
    WorkList list = slice.list;
    const Size group = fitted({static_cast<int>(slice.launch.block.area()), 1}, kernel);
    const int threads =
        group.width * ceiling_of(std::min<std::int64_t>(allowed.pixels, list.to_resume), group.width);
    list.to_resume = std::min<std::uint32_t>(list.to_resume, threads);
    Launched launched = run(slice, list, kernel, allowed, {threads, 1}, group);
    launched.pixels = launched.clock.counters.taken = std::min(launched.clock.counters.taken, list.to_resume);
    return launched;
  }

  Launched run(const Slice& slice, WorkList list, const BuiltKernel& kernel, const Workload& allowed,
               Size threads, Size group) {
    list.quota = std::min(list.quota, allowed.steps);
    list.thin_quota = std::min(list.thin_quota, list.quota);
    WorkClock clock{{allowed.ticks, {}}};
    // Retracing and the search for a cycle are not among a pixel's steps.
    clock.ticks_per_pixel = list.samples.cycle != nullptr ? 512 : list.samples.statistics != nullptr ? 32 : 4;
    auto* const on_device = reinterpret_cast<WorkClock*>(clock_.get());
    const ArgumentBlock arguments = std::visit(
        [&]<class Iterator>(const Iterator& iterator) {
          return ArgumentBlock(
              IterationArguments<Iterator>{iterator, list, slice.launch.pixels_per_thread, on_device},
              space_);
        },
        slice.iterator);
    const Clock::time_point started = Clock::now();
    upload(on_device, std::as_bytes(std::span(&clock, 1)));
    const Event launch = queue_.launch(kernel.kernel.get(), arguments, threads, group);
    download(std::as_writable_bytes(std::span(&clock, 1)), on_device);
    return {clock, duration_of(launch).value_or(Clock::now() - started)};
  }

  Target target_;
  Context context_ = context_for(target_);
  AddressSpace space_{context_.get()};
  KernelLibrary kernels_{target_, context_.get()};
  CommandQueue queue_{context_.get(), target_.id};
  Memory clock_ = space_.allocate(sizeof(WorkClock));
  std::unique_ptr<Backend> cpu_ = make_cpu_backend();
  std::map<KernelName, Pacer> pacers_;
  bool waits_for_compiler_ = true;
  std::optional<bool> floats_are_right_;  ///< Unset until tested.
  std::optional<bool> doubles_are_right_;
};

}  // namespace
}  // namespace opencl

std::unique_ptr<Backend> make_opencl_backend(int device) {
  return std::make_unique<opencl::OpenClBackend>(opencl::target_of(device));
}

}  // namespace mandelscope
