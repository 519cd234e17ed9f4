#include "render/engine/live/reference_cache.hpp"

#include <algorithm>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

namespace mandelscope {

/// One reference on its way. Destroying it stops the work.
class ReferenceCache::Build {
 public:
  Build(ReferenceRequest request, const ReferenceRequest& view, const ReferenceSources& sources,
        const std::function<void()>& wake)
      : request_(std::move(request)) {
    const auto narrate = [this](std::string_view news) {
      const std::scoped_lock lock(mutex_);
      news_ = news;
    };
    std::packaged_task<Reference(std::stop_token)> task([this, view, sources, narrate](std::stop_token stop) {
      return build_reference(request_, {.stop = std::move(stop), .narrator = narrate}, sources, &view);
    });
    result_ = task.get_future();
    thread_ = std::jthread([task = std::move(task), wake](const std::stop_token& stop) mutable {
      task(stop);
      if (wake && !stop.stop_requested()) wake();
    });
  }

  bool will_serve(const ReferenceRequest& wanted) const { return mandelscope::will_serve(request_, wanted); }
  /// Starting a long one again whenever the view moves in might keep the picture waiting for ever.
  bool is_worth_finishing_for(const ReferenceRequest& wanted) const {
    return is_long() ? may_serve(request_, wanted) : will_serve(wanted);
  }
  bool ends_within(Milliseconds time) const { return result_.wait_for(time) == std::future_status::ready; }
  /// It is then unlikely to end within a frame.
  bool is_long() const { return Clock::now() - started_ > Milliseconds(250); }
  Reference take() { return result_.get(); }
  std::string progress() const {
    const std::scoped_lock lock(mutex_);
    return news_;
  }

 private:
  ReferenceRequest request_;
  Clock::time_point started_ = Clock::now();
  mutable std::mutex mutex_;
  std::string news_ = "Finding the orbit";
  std::future<Reference> result_;
  std::jthread thread_;
};

ReferenceCache::ReferenceCache(std::function<void()> wake) : wake_(std::move(wake)) {}
ReferenceCache::~ReferenceCache() = default;

std::shared_ptr<const Reference> ReferenceCache::find(const ReferenceRequest& wanted) {
  for (std::unique_ptr<Build>* build : {&ahead_, &needed_}) {
    if (*build && (*build)->ends_within({})) {
      kept_.push_front(std::make_shared<const Reference>(std::exchange(*build, nullptr)->take()));
    }
  }
  const auto found =
      std::ranges::find_if(kept_, [&](const auto& reference) { return serves(*reference, wanted); });
  const bool any = found != kept_.end();
  if (any) std::rotate(kept_.begin(), found, found + 1);

  constexpr std::size_t most_kept = 4;
  constexpr std::int64_t most_bytes = std::int64_t{2} << 30;  // unless the first alone takes more
  std::int64_t bytes = 0;
  for (std::size_t i = 0; i < kept_.size(); ++i) {
    bytes += kept_[i]->bytes();
    if (i > 0 && (i == most_kept || bytes > most_bytes)) kept_.resize(i);
  }
  return any ? kept_.front() : nullptr;
}

std::shared_ptr<const Reference> ReferenceCache::obtain(const ReferenceRequest& wanted,
                                                        const ReferenceRequest& to_build,
                                                        Milliseconds patience) {
  if (auto reference = find(wanted)) {
    needed_.reset();
    return reference;
  }
  if (needed_ && needed_->is_worth_finishing_for(wanted)) {
    patience = needed_->is_long() ? Milliseconds{} : patience / 2;
  } else {
    needed_ = std::make_unique<Build>(to_build, wanted, sources_, wake_);
  }
  return needed_->ends_within(patience) ? find(wanted) : nullptr;
}

void ReferenceCache::anticipate(const ReferenceRequest& wanted, const ReferenceRequest& to_build) {
  const bool at_hand =
      std::ranges::any_of(kept_, [&](const auto& reference) { return serves(*reference, wanted); });
  if (!at_hand && !(ahead_ && ahead_->will_serve(wanted)))
    ahead_ = std::make_unique<Build>(to_build, wanted, sources_, wake_);
}

void ReferenceCache::cancel() {
  needed_.reset();
  ahead_.reset();
}

std::optional<std::string> ReferenceCache::progress() const {
  return needed_ ? std::optional(needed_->progress()) : std::nullopt;
}

}  // namespace mandelscope
