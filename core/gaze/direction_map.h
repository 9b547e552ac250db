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
  double pitch_offset = 0;  ///< The model's.

  /// For the usual person.
  Slope estimate() const { return map.mean + Slope(0, pitch_offset); }
  Slope slope_to(const cv::Vec3d& point_in_camera_mm) const {
    return slope_of(view.view_from_camera * (point_in_camera_mm - eyes_in_camera_mm));
  }
};

/// Turns a face into an Observation.
class GazeNetwork {
 public:
  GazeNetwork(Model model, Device device, int threads);

  Observation observe(const Face& face);

  /// Without its weights.
  const Model& model() const { return model_; }
  Device device() const { return runner_->device(); }

 private:
  std::unique_ptr<Runner> runner_;
  Model model_;
  int map_rows_ = 0;  ///< 0 for a network that gives angles.
};

}  // namespace gazemap
