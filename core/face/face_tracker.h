#pragma once

#include <span>

#include "core/face/detector.h"
#include "core/inference/runner.h"

namespace gazemap {

struct Face {
  FaceImage image;
  Slope head;             ///< Where the head points, in the image's FaceView.
  double opening_mm = 0;  ///< Between the lids of the more open eye.

  cv::Vec3d eyes_in_camera_mm() const { return image.view().eyes_in_camera_mm(head); }
};

/// Finds one face with dlib, then refines and follows it with the landmark network.
class FaceTracker {
 public:
  explicit FaceTracker(Device device = Device::kAuto);

  /// The largest face in an image on its own.
  std::optional<Face> find(const cv::Mat3b& bgr, const Camera& camera);

  /// The face of the frames before, or the largest when there is none. While nobody is in view, scans are rationed
  /// unless `thorough`.
  std::optional<Face> follow(const cv::Mat3b& bgr, const Camera& camera, double time_s, bool thorough);

  void forget();

 private:
  struct Sighting {
    EyeCorners corners_px;
    cv::Size image_px;
    double time_s;
  };

  std::optional<Face> refine(FaceImage image, bool from_detector);
  std::optional<Face> search(const cv::Mat3b& bgr, const Camera& camera, std::span<const FaceDetector::Scan> scans,
                             const std::optional<Sighting>& near);

  FaceDetector detector_;
  CropSpec crop_;
  std::unique_ptr<Runner> network_;
  std::optional<Sighting> last_;
  double next_scan_s_ = 0;
  size_t failed_scans_ = 0;
};

}  // namespace gazemap
