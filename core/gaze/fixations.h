#pragma once

#include "core/gaze/tracker.h"

namespace gazemap {

/// The little of a sample that events are found from.
struct GazePoint {
  double time_s = 0;
  Status status = Status::kNoFace;
  cv::Point2d px;
  double distance_mm = 0;

  static GazePoint of(const GazeSample& sample);
};

struct GazeEvent {
  enum class Kind : std::uint8_t { kFixation, kBlink };
  Kind kind = Kind::kFixation;
  double start_s = 0, end_s = 0;
  cv::Point2d px;  ///< Of a fixation.
};

/// Finds fixations by dispersion, since speed cannot be measured in noisy 30 Hz data: the gaze must stay within
/// 2 degrees of its running mean for 0.1 s. One stray or missing sample does not end a fixation.
class EventDetector {
 public:
  explicit EventDetector(const Rig& rig) : rig_(rig) {}

  /// Returns the events that ended before this point.
  std::vector<GazeEvent> add(const GazePoint& point);
  /// The fixation or blink that is under way, once it is long enough to count.
  std::optional<GazeEvent> current() const;

 private:
  bool continues(const GazePoint& point) const;
  void start(const GazePoint& point);
  void extend(const GazePoint& point);

  Rig rig_;
  GazeEvent event_;
  int count_ = 0;
  std::optional<GazePoint> stray_;
};

}  // namespace gazemap
