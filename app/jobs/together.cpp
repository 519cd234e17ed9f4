#include "app/jobs/together.hpp"

#include <algorithm>
#include <exception>
#include <thread>
#include <utility>

namespace mandelscope {

void run_together(const std::vector<Task>& tasks, const std::stop_token& stop) {
  std::stop_source abandon;
  const std::stop_callback pass_on(stop, [&] { abandon.request_stop(); });
  std::exception_ptr failure;  // written only by whoever is first to abandon the job
  const auto guarded = [&](const auto& work) {
    try {
      work();
    } catch (...) {
      if (abandon.request_stop()) failure = std::current_exception();
    }
  };

  std::vector<std::jthread> threads;
  guarded([&] {
    for (const Task& task : tasks) threads.emplace_back(guarded, [&] { task(abandon.get_token()); });
  });
  threads.clear();
  if (failure) std::rethrow_exception(failure);
  throw_if_stopped(abandon.get_token());
}

StageProgress::StageProgress(Progress progress, std::string_view stage, const std::vector<bool>& done)
    : progress_(std::move(progress)),
      stage_(stage),
      fractions_(done.begin(), done.end()),
      sum_(static_cast<double>(std::ranges::count(done, true))) {}

void StageProgress::advance(int piece, double fraction) {
  const std::scoped_lock lock(mutex_);
  double& known = fractions_.at(piece);
  const double gain = std::clamp(fraction, known, 1.0) - known;
  known = std::min(known + gain, 1.0);
  sum_ += gain;
  progress_.report(stage_, std::min(sum_ / static_cast<double>(fractions_.size()), 1.0));
}

}  // namespace mandelscope
