#pragma once

#include "core/gaze/calibration.h"
#include "core/geometry/rig.h"

namespace gazemap {

/// Where on a screen someone looks.
struct ScreenMap {
  /// Probability per square pixel, at the nodes of a grid whose outer nodes lie on the screen's edges.
  cv::Mat1f density;
  cv::Size screen_px;
  cv::Point2d point_px;  ///< The estimate, which may lie beside the screen.

  static cv::Size grid_size(cv::Size screen_px);
  /// The probability around each node.
  cv::Mat1f mass() const;
  cv::Point2d step_px() const {
    return {screen_px.width / (density.cols - 1.0), screen_px.height / (density.rows - 1.0)};
  }
};

/// Where a slope from the observed eyes meets the screen's plane.
cv::Point2d point_on_screen(const Rig& rig, const Observation& observation, Slope slope);

ScreenMap project_to_screen(const Rig& rig, const Observation& observation, const Correction& correction);

}  // namespace gazemap
