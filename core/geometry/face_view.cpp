#include "core/geometry/face_view.h"

#include <cmath>

#include <algorithm>

namespace gazemap {

bool is_possible(const Camera& camera, const EyeCorners& corners_px) {
  constexpr double kMostPx = 1e6;
  const auto in_view = [&](cv::Point2d corner) {
    return cv::norm(corner) < kMostPx && cv::norm(corner - camera.centre_px) < 10 * camera.focal_px;
  };
  return camera.focal_px > 1 && camera.focal_px < kMostPx && eye_gap(corners_px) > 1 &&
         eye_gap(corners_px) < 2 * camera.focal_px && std::ranges::all_of(corners_px, in_view);
}

FaceView FaceView::of(const Camera& camera, const EyeCorners& corners_px) {
  const cv::Vec3d first = camera.ray(eye_centre(corners_px, 0));
  const cv::Vec3d second = camera.ray(eye_centre(corners_px, 1));
  const cv::Vec3d z = cv::normalize(first + second);
  const cv::Vec3d x = cv::normalize(second - first);
  const cv::Vec3d y = z.cross(x);
  return {.view_from_camera = {x[0], x[1], x[2], y[0], y[1], y[2], z[0], z[1], z[2]},
          .eye_gap = 2 * cv::norm(second - first) / cv::norm(second + first)};
}

cv::Vec3d FaceView::eyes_in_camera_mm(Slope head) const {
  constexpr double kAdultEyeGapMm = 63;
  const double foreshortening = 1 / std::hypot(1, head.x);
  return view_from_camera.t() * cv::Vec3d(0, 0, kAdultEyeGapMm * foreshortening / eye_gap);
}

}  // namespace gazemap
