#pragma once

#include <array>

#include "core/geometry/camera.h"

namespace gazemap {

/// The four eye corners from the image's left to its right: outer, inner, inner, outer.
using EyeCorners = std::array<cv::Point2d, 4>;

/// The midpoint of an eye's corners. Eye 0 is on the image's left: the person's right, unless the camera mirrors.
inline cv::Point2d eye_centre(const EyeCorners& corners, size_t eye) {
  return (corners.at(2 * eye) + corners.at(2 * eye + 1)) / 2;
}
inline double eye_gap(const EyeCorners& corners) { return cv::norm(eye_centre(corners, 1) - eye_centre(corners, 0)); }

/// A direction from the face towards the camera's side, as sideways travel per unit of approach.
/// In a FaceView's frame, zero points at the camera, +x to the image's right and +y down.
/// Slopes, unlike angles, reach a flat screen by a plain homography.
using Slope = cv::Point2d;

inline Slope slope_of(const cv::Vec3d& direction) { return Slope(direction[0], direction[1]) / -direction[2]; }
inline cv::Vec3d direction_of(Slope slope) { return cv::normalize(cv::Vec3d(slope.x, slope.y, -1)); }

/// For a camera and corners that were read from a file: whether a face could be seen so.
bool is_possible(const Camera& camera, const EyeCorners& corners_px);

/// The camera turned to look between the eyes and rolled to level them. Networks see and answer in this frame.
struct FaceView {
  cv::Matx33d view_from_camera;
  double eye_gap = 0;  ///< Between the eyes' centres, in focal lengths.

  static FaceView of(const Camera& camera, const EyeCorners& corners_px);

  /// The point between the eyes in the camera's frame, for an average adult whose head points along `head`.
  cv::Vec3d eyes_in_camera_mm(Slope head) const;
};

}  // namespace gazemap
