#pragma once

#include "core/face/face_tracker.h"

namespace gazemap {

/// Probability over gaze slopes in a FaceView, from -kMapReach to kMapReach on both axes. Every model yields one.
struct DirectionMap {
  cv::Mat1f probability;  ///< Sums to 1.
  Slope mean;
  cv::Vec2d variance;

  static DirectionMap of(const cv::Mat1f& weights);

  cv::Matx33d cell_from_slope() const;
};

/// What one frame says, before any calibration.
struct Observation {
  FaceView view;
  cv::Vec3d eyes_in_camera_mm;
  Slope head;
  DirectionMap map;

  Slope slope_to(const cv::Vec3d& point_in_camera_mm) const {
    return slope_of(view.view_from_camera * (point_in_camera_mm - eyes_in_camera_mm));
  }
};

/// Turns a face into an Observation.
class GazeNetwork {
 public:
  GazeNetwork(const Model& model, Device device, int threads);

  Observation observe(const Face& face);

 private:
  std::unique_ptr<Runner> runner_;
  int map_rows_;
};

}  // namespace gazemap
