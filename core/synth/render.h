#pragma once

#include "core/geometry/crop.h"
#include "core/synth/expression.h"
#include "core/synth/webcam.h"

namespace gazemap::synth {

/// One moment in front of a camera. Places are in the camera's frame.
struct Scene {
  Camera camera;
  cv::Size size_px;
  Vec3 head_mm;
  Vec3 head_angles_rad;  ///< Yaw to the image's right, pitch down, roll clockwise; zero faces along the camera's axis.
  Vec3 target_mm;
  Expression expression;
  Room room;
  Webcam webcam;

  cv::Matx33f camera_from_head() const;
};

/// An image and the exact truth about it.
struct Rendering {
  FaceImage face;
  cv::Vec3d gaze, head_direction;    ///< Unit vectors in the camera's frame.
  std::array<double, 2> opening_mm;  ///< Between the lids, as the camera sees them.
};

/// `random` gives only the sensor's noise.
Rendering render(const FaceMesh& mesh, const Person& person, const Scene& scene, Random& random);

/// The room alone.
cv::Mat3f render_background(const Room& room, const Camera& camera, cv::Size size_px);

}  // namespace gazemap::synth
