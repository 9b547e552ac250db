#pragma once

#include <memory>

#include "core/geometry/face_view.h"

namespace gazemap {

/// Finds faces with dlib's HOG detector and 5-point predictor. Not for two threads at once.
class FaceDetector {
 public:
  /// Ways to look, from the cheapest to the dearest.
  enum class Scan : std::uint8_t { kNear, kPlain, kEqualised, kEnlarged };
  static constexpr std::array kScans{Scan::kNear, Scan::kPlain, Scan::kEqualised, Scan::kEnlarged};

  FaceDetector();
  ~FaceDetector();
  FaceDetector(FaceDetector&& other) noexcept;
  FaceDetector& operator=(FaceDetector&& other) noexcept;

  /// Rough eye corners of everything that may be a face. It errs towards finding too much.
  std::vector<EyeCorners> detect(const cv::Mat3b& bgr, Scan scan);

 private:
  struct Dlib;
  std::unique_ptr<Dlib> dlib_;
};

}  // namespace gazemap
