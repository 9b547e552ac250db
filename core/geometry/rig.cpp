#include "core/geometry/rig.h"

namespace gazemap {
namespace {

cv::Matx33d camera_from_screen(const Rig& rig) {
  // The camera faces the user, so the user's right is the image's left.
  const double side = rig.mirrored ? 1 : -1;
  const cv::Point2d pixel_mm = rig.to_mm({1, 1});
  const cv::Point2d corner_mm = cv::Point2d(-rig.screen_mm.width / 2, 0) - rig.camera_mm;
  return {side * pixel_mm.x, 0, side * corner_mm.x, 0, pixel_mm.y, corner_mm.y, 0, 0, 0};
}

}  // namespace

bool Rig::is_possible() const {
  const auto sized = [](cv::Size2d size, double most) {
    return std::min(size.width, size.height) >= 1 && std::max(size.width, size.height) <= most;
  };
  return sized(screen_px, kMaxSidePx) && sized(screen_mm, kFarthestMm) && cv::norm(camera_mm) <= kFarthestMm &&
         std::abs(camera_fov_deg.value_or(90) - 90) <= 89;
}

cv::Vec3d Rig::point_in_camera_mm(cv::Point2d screen_point_px) const {
  return camera_from_screen(*this) * cv::Vec3d(screen_point_px.x, screen_point_px.y, 1);
}

cv::Matx33d Rig::slope_from_screen(const FaceView& view, const cv::Vec3d& eyes_in_camera_mm) const {
  cv::Matx33d gaze_from_screen = camera_from_screen(*this);
  for (int row = 0; row < 3; ++row) gaze_from_screen(row, 2) -= eyes_in_camera_mm[row];
  return cv::Matx33d::diag({1, 1, -1}) * view.view_from_camera * gaze_from_screen;
}

}  // namespace gazemap
