#pragma once

#include <limits>
#include <optional>

namespace gazemap {

/// Too little of the eye shows to tell where it looks.
inline bool eyes_shut(double opening_mm) { return opening_mm < 2; }

/// Tells blinks in a video, with the frames in which the lids are on their way: those would read as a look down.
class BlinkDetector {
 public:
  bool update(double opening_mm, double time_s);

 private:
  std::optional<double> usual_mm_;
  double last_s_ = 0;
  double dropped_s_ = -std::numeric_limits<double>::infinity();
  bool blinking_ = false;
};

}  // namespace gazemap
