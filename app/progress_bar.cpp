#include "app/progress_bar.h"

#include <spdlog/details/os.h>

#include <format>
#include <iostream>

namespace gazemap::app {
namespace {

bool on_terminal() { return spdlog::details::os::in_terminal(stderr); }

}  // namespace

ProgressBar::~ProgressBar() {
  if (shown_ && on_terminal()) std::cerr << '\n';
}

void ProgressBar::operator()(int done, int total, const std::string& note) {
  const auto now = Clock::now();
  if (first_done_ < 0) {
    first_done_ = done;
    start_ = now;
  }
  const bool due = now >= next_ || (shown_ && done == total);
  if (done == first_done_ || !due) return;
  next_ = now + std::chrono::milliseconds(on_terminal() ? 200 : 10'000);
  shown_ = true;
  const double rate = (done - first_done_) / std::chrono::duration<double>(now - start_).count();
  std::string line = std::format("{} {}, {:.0f}/s", done, unit_, rate);
  if (total >= done) {
    line = std::format("{:3.0f}% {}, {:%T} left", 100.0 * done / total, line,
                       std::chrono::seconds(std::lround((total - done) / rate)));
  }
  std::cerr << (on_terminal() ? std::format("\r{}  {}\033[K", line, note) : std::format("{}  {}\n", line, note));
}

}  // namespace gazemap::app
