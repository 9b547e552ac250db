#pragma once

#include <chrono>
#include <string>

namespace gazemap::app {

/// Progress on standard error: one line rewritten on a terminal, an occasional line in a log.
/// Jobs that end within two seconds show nothing.
class ProgressBar {
 public:
  explicit ProgressBar(std::string unit) : unit_(std::move(unit)) {}
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// A `total` of 0 is unknown.
  void operator()(int done, int total, const std::string& note = "");

 private:
  using Clock = std::chrono::steady_clock;
  std::string unit_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_ = start_ + std::chrono::seconds(2);
  int first_done_ = -1;
  bool shown_ = false;
};

}  // namespace gazemap::app
