#pragma once

#include "core/geometry/face_view.h"

namespace gazemap {

/// A screen with a camera in its plane, facing straight out. Screen pixels count from the top-left corner.
struct Rig {
  static constexpr double kBezelMm = 12;
  static constexpr int kMaxSidePx = 16384;
  static constexpr double kFarthestMm = 1e6;

  cv::Size screen_px{1680, 1050};
  cv::Size2d screen_mm{474, 296};
  /// From the middle of the screen's top edge, as the user sees it: +x right, +y down.
  cv::Point2d camera_mm{0, -kBezelMm};
  bool mirrored = false;  ///< The camera delivers a mirror image.
  std::optional<double> camera_fov_deg;

  cv::Point2d camera_below_mm() const { return {0, screen_mm.height + kBezelMm}; }
  /// For one that was read from a file.
  bool is_possible() const;
  bool camera_is_below() const { return camera_mm.y > screen_mm.height; }
  cv::Vec3d point_in_camera_mm(cv::Point2d screen_point_px) const;
  cv::Point2d to_mm(cv::Point2d px) const {
    return {px.x * screen_mm.width / screen_px.width, px.y * screen_mm.height / screen_px.height};
  }

  /// The homography from screen pixels to the slopes along which eyes at `eyes_in_camera_mm` see them.
  cv::Matx33d slope_from_screen(const FaceView& view, const cv::Vec3d& eyes_in_camera_mm) const;

  bool operator==(const Rig&) const = default;
};

}  // namespace gazemap
