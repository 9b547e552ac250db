#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <thread>

#include "core/gaze/tracker.h"

namespace gazemap {

/// A Tracker on its own thread, fed by another. It always takes the newest frame and drops those it was too slow for.
/// Methods never wait for either thread.
class LiveTracker {
 public:
  using Opener = std::function<std::unique_ptr<FrameSource>()>;

  /// Both are called on the workers' threads, with the number that open() gave the source. They must not block.
  struct Listener {
    std::function<void(int source, const GazeSample&, Tracker&)> on_sample;
    std::function<void(int source, const std::string& cause)> on_failure;
  };

  LiveTracker(Tracker tracker, Listener listener);

  /// A source that ends is opened again. With `retry`, so is one that fails, as a camera may come back.
  int open(Opener opener, bool retry);

  /// Runs a job on the tracker's thread, between frames. It must not throw.
  void post(std::function<void(Tracker&)> job);

 private:
  void capture(const std::stop_token& stop);
  void play(const Opener& opener, int source, const std::stop_token& stop);
  void track(const std::stop_token& stop);

  Tracker tracker_;
  Listener listener_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  Opener opener_;
  bool retry_ = false;
  int source_ = 0;
  std::optional<Frame> newest_;
  bool restart_ = false;
  std::deque<std::function<void(Tracker&)>> jobs_;

  std::jthread capture_thread_, track_thread_;  // Last, so that they stop first.
};

}  // namespace gazemap
