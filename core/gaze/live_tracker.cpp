#include "core/gaze/live_tracker.h"

namespace gazemap {

using namespace std::chrono_literals;

LiveTracker::LiveTracker(Tracker tracker, Listener listener)
    : tracker_(std::move(tracker)),
      listener_(std::move(listener)),
      capture_thread_([this](const std::stop_token& stop) { capture(stop); }),
      track_thread_([this](const std::stop_token& stop) { track(stop); }) {}

int LiveTracker::open(Opener opener, bool retry) {
  const std::scoped_lock lock(mutex_);
  opener_ = std::move(opener);
  retry_ = retry;
  newest_.reset();
  changed_.notify_all();
  return ++source_;
}

void LiveTracker::post(std::function<void(Tracker&)> job) {
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(std::move(job));
  changed_.notify_all();
}

void LiveTracker::play(const Opener& opener, int source, const std::stop_token& stop) {
  const auto frames = opener();
  int count = 0;
  while (const auto frame = frames->next()) {
    const std::scoped_lock lock(mutex_);
    if (source != source_ || stop.stop_requested()) return;
    if (count++ == 0) restart_ = true;
    newest_ = frame;
    changed_.notify_all();
  }
  std::this_thread::sleep_for(count > 1 ? 30ms : 250ms);  // The last frame gets its turn; a lone image is not raced.
}

void LiveTracker::capture(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return opener_ != nullptr; }) && !stop.stop_requested()) {
    const Opener opener = opener_;
    const int source = source_;
    lock.unlock();
    try {
      play(opener, source, stop);
      lock.lock();
    } catch (const std::exception& error) {
      listener_.on_failure(source, error.what());
      lock.lock();
      if (source == source_ && !retry_) opener_ = nullptr;
      changed_.wait_for(lock, stop, 1s, [&] { return source != source_; });
    }
  }
}

void LiveTracker::track(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return newest_ || !jobs_.empty(); })) {
    const auto jobs = std::exchange(jobs_, {});
    const auto frame = std::exchange(newest_, std::nullopt);
    const bool restart = std::exchange(restart_, false);
    const int source = source_;
    lock.unlock();
    for (const auto& job : jobs) job(tracker_);
    if (restart) tracker_.restart();
    try {
      if (frame && !stop.stop_requested()) listener_.on_sample(source, tracker_.track(*frame), tracker_);
    } catch (const std::exception& error) {
      listener_.on_failure(source, error.what());
    }
    lock.lock();
  }
}

}  // namespace gazemap
