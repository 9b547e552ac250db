#pragma once

#include "core/geometry/face_view.h"

namespace gazemap {

/// An image with the place of one face's eyes in it.
struct FaceImage {
  cv::Mat3b bgr;
  Camera camera;
  EyeCorners corners_px;

  FaceView view() const { return FaceView::of(camera, corners_px); }
  /// A copy of just the face, small enough to store, from which every network's crop can still be made.
  FaceImage trimmed() const;
};

/// A window on the FaceView.
struct CropSpec {
  cv::Size size_px;
  double eye_gap_px = 0;
  cv::Point2d between_eyes_px;
  bool flipped = false;  ///< The view is mirrored before the window is cut.

  bool operator==(const CropSpec&) const = default;
};

cv::Matx33d crop_from_image(const FaceImage& face, const CropSpec& spec);

/// The one way to cut a network's input, in training and tracking alike.
cv::Mat3b make_crop(const FaceImage& face, const CropSpec& spec);

}  // namespace gazemap
