#pragma once

#include "core/gaze/screen_map.h"

namespace gazemap {

/// Rings in screen pixels, under the even-odd rule.
struct Region {
  std::vector<std::vector<cv::Point2f>> rings;

  bool contains(cv::Point2f point_px) const;
  double area_px2() const;
};

/// The smallest region that holds `share` of the probability that is on the screen.
Region smallest_region(const ScreenMap& map, double share);

}  // namespace gazemap
