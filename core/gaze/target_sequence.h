#pragma once

#include "core/gaze/tracker.h"

namespace gazemap {

/// A grid of 1, 5, 9 or 16 points, in an order that cannot be foreseen.
std::vector<cv::Point2d> calibration_targets(int count, cv::Size screen_px);

/// The timing of a calibration: which target is up, and a few pictures of the look at each.
class TargetSequence {
 public:
  using Seconds = std::chrono::duration<double>;
  static constexpr Seconds kSettle{0.75};  ///< For the eyes to land, and the camera to deliver.
  static constexpr Seconds kHold{0.75};

  explicit TargetSequence(std::vector<cv::Point2d> targets_px, Seconds settle = kSettle, Seconds hold = kHold);

  /// Moves on when the target's time is up, and says whether it did. Call it often.
  bool advance();
  void add_sample(const GazeSample& sample);

  bool finished() const { return index_ == targets_px_.size(); }
  size_t index() const { return index_; }
  const std::vector<cv::Point2d>& targets_px() const { return targets_px_; }
  const std::vector<TargetLook>& looks() const { return looks_; }

 private:
  std::vector<cv::Point2d> targets_px_;
  Seconds settle_, hold_;
  size_t index_ = 0;
  Clock::time_point shown_ = Clock::now();
  Seconds next_picture_;  ///< After shown_.
  std::vector<TargetLook> looks_;
};

}  // namespace gazemap
