#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <stop_token>
#include <string_view>
#include <vector>

#include "render/engine/options.hpp"
#include "render/progress.hpp"

// Threads that share one job.
namespace mandelscope {

using Task = std::function<void(const std::stop_token&)>;

/// Runs each task on a thread of its own and waits for all. The first to throw stops the others, as `stop`
/// does, and its exception is thrown again here.
void run_together(const std::vector<Task>& tasks, const std::stop_token& stop);

/// Adds up the progress of a stage's equal pieces, from any thread. The sum never falls.
class StageProgress {
 public:
  /// `done` has an element for each piece.
  StageProgress(Progress progress, std::string_view stage, const std::vector<bool>& done);

  /// Throws Cancelled once a stop has been requested.
  void advance(int piece, double fraction);

 private:
  Progress progress_;
  std::string_view stage_;
  std::mutex mutex_;
  std::vector<double> fractions_;
  double sum_;
};

class Stopwatch {
 public:
  Milliseconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace mandelscope
