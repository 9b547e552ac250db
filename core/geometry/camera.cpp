#include "core/geometry/camera.h"

#include <algorithm>
#include <cmath>

namespace gazemap {

Camera Camera::for_image(cv::Size size_px, std::optional<double> fov_deg) {
  // Webcams make their 4:3 modes by cutting the sides off a 16:9 sensor, so the short side sets the focal length.
  constexpr double kFocalPerShortSide = 1.25;
  return {.focal_px = fov_deg ? size_px.width / (2 * std::tan(radians(*fov_deg) / 2))
                              : kFocalPerShortSide * std::min(size_px.width, size_px.height),
          .centre_px = {(size_px.width - 1) / 2.0, (size_px.height - 1) / 2.0}};
}

Camera Camera::cropped(cv::Point2d corner_px, double scale) const {
  return {.focal_px = focal_px * scale, .centre_px = gazemap::cropped(centre_px, corner_px, scale)};
}

cv::Matx33d rotation_x(double angle_rad) {
  const double c = std::cos(angle_rad);
  const double s = std::sin(angle_rad);
  return {1, 0, 0, 0, c, -s, 0, s, c};
}

cv::Matx33d rotation_y(double angle_rad) {
  const double c = std::cos(angle_rad);
  const double s = std::sin(angle_rad);
  return {c, 0, s, 0, 1, 0, -s, 0, c};
}

cv::Matx33d rotation_z(double angle_rad) {
  const double c = std::cos(angle_rad);
  const double s = std::sin(angle_rad);
  return {c, -s, 0, s, c, 0, 0, 0, 1};
}

double angle_between_deg(const cv::Vec3d& a, const cv::Vec3d& b) {
  return degrees(std::atan2(cv::norm(a.cross(b)), a.dot(b)));
}

}  // namespace gazemap
