#pragma once

#include <numbers>
#include <opencv2/core.hpp>
#include <optional>

namespace gazemap {

constexpr double radians(double degrees) { return degrees * std::numbers::pi / 180; }
constexpr double degrees(double radians) { return radians * 180 / std::numbers::pi; }

/// A pinhole camera. Its axes: x right and y down in the image, z forward. Pixel centres are whole numbers.
struct Camera {
  double focal_px = 1;
  cv::Point2d centre_px;

  /// Without a horizontal field of view, a typical webcam's is assumed.
  static Camera for_image(cv::Size size_px, std::optional<double> fov_deg = std::nullopt);

  cv::Matx33d matrix() const { return {focal_px, 0, centre_px.x, 0, focal_px, centre_px.y, 0, 0, 1}; }
  cv::Point2d project(const cv::Vec3d& in_camera) const {
    return centre_px + cv::Point2d(in_camera[0], in_camera[1]) * (focal_px / in_camera[2]);
  }
  /// A unit vector.
  cv::Vec3d ray(cv::Point2d px) const {
    return cv::normalize(cv::Vec3d(px.x - centre_px.x, px.y - centre_px.y, focal_px));
  }
  /// The camera of the image that remains after cutting at `corner_px` and then resizing by `scale`.
  Camera cropped(cv::Point2d corner_px, double scale = 1) const;
};

/// Where a point lands when its image is cut at `corner_px` and then resized by `scale`.
inline cv::Point2d cropped(cv::Point2d px, cv::Point2d corner_px, double scale) {
  const cv::Point2d half(0.5, 0.5);
  return (px - corner_px + half) * scale - half;
}

inline cv::Point2d transformed(const cv::Matx33d& homography, cv::Point2d point) {
  const cv::Vec3d result = homography * cv::Vec3d(point.x, point.y, 1);
  return {result[0] / result[2], result[1] / result[2]};
}

cv::Matx33d rotation_x(double angle_rad);
cv::Matx33d rotation_y(double angle_rad);
cv::Matx33d rotation_z(double angle_rad);

double angle_between_deg(const cv::Vec3d& a, const cv::Vec3d& b);

}  // namespace gazemap
