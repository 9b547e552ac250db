#pragma once

#include "core/gaze/screen_map.h"

namespace gazemap {

/// Averages maps during a fixation, and starts afresh at the second frame of a saccade.
/// It averages and does not multiply them: most error is shared by neighbouring frames, so regions must not shrink.
class Smoother {
 public:
  ScreenMap update(const ScreenMap& map, double time_s);

 private:
  double distance_in_jitters(cv::Point2d a, cv::Point2d b) const;

  std::optional<ScreenMap> fused_;
  std::optional<ScreenMap> suspect_;  ///< The last frame, if it was far from the fixation.
  int count_ = 0;
  double time_s_ = 0;
  cv::Point2d last_px_;
  cv::Point2d jitter_px_;  ///< The deviation of raw estimates within a fixation.
};

}  // namespace gazemap
