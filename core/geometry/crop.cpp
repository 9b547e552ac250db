#include "core/geometry/crop.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace gazemap {
namespace {

/// The pixels that a crop reads, with a margin. Never empty, even when the crop lies beside the image.
cv::Rect source_area(const FaceImage& face, const CropSpec& spec, int margin_px) {
  const cv::Matx33d image_from_crop = crop_from_image(face, spec).inv();
  const cv::Point2d last(face.bgr.cols - 1, face.bgr.rows - 1);
  cv::Point2d low = last;
  cv::Point2d high;
  const cv::Size2d size = spec.size_px;
  for (const cv::Point2d corner : {cv::Point2d(), {size.width, 0}, {0, size.height}, {size.width, size.height}}) {
    const cv::Point2d point = transformed(image_from_crop, corner);
    low = {std::min(low.x, point.x - margin_px), std::min(low.y, point.y - margin_px)};
    high = {std::max(high.x, point.x + margin_px), std::max(high.y, point.y + margin_px)};
  }
  return {cv::Point(cvFloor(std::max(low.x, 0.0)), cvFloor(std::max(low.y, 0.0))),
          cv::Point(cvCeil(std::min(high.x, last.x)) + 1, cvCeil(std::min(high.y, last.y)) + 1)};
}

/// The part of the image that the crop needs, averaged down by a whole factor so that sampling it does not alias.
FaceImage prefiltered(const FaceImage& face, const CropSpec& spec) {
  int factor = std::max(1, cvRound(eye_gap(face.corners_px) / spec.eye_gap_px));
  cv::Rect area = source_area(face, spec, 2 * factor);
  factor = std::min({factor, area.width, area.height});
  area -= cv::Size(area.width % factor, area.height % factor);
  FaceImage part{.bgr = face.bgr(area), .camera = face.camera.cropped(area.tl(), 1.0 / factor)};
  if (factor > 1) cv::resize(face.bgr(area), part.bgr, area.size() / factor, 0, 0, cv::INTER_AREA);
  std::ranges::transform(face.corners_px, part.corners_px.begin(),
                         [&](cv::Point2d corner) { return cropped(corner, area.tl(), 1.0 / factor); });
  return part;
}

}  // namespace

FaceImage FaceImage::trimmed() const {
  FaceImage part = prefiltered(*this, {.size_px = {270, 230}, .eye_gap_px = 100, .between_eyes_px = {135, 85}});
  part.bgr = part.bgr.clone();
  return part;
}

cv::Matx33d crop_from_image(const FaceImage& face, const CropSpec& spec) {
  const FaceView view = face.view();
  const Camera crop_camera{.focal_px = spec.eye_gap_px / view.eye_gap, .centre_px = spec.between_eyes_px};
  return crop_camera.matrix() * cv::Matx33d::diag({spec.flipped ? -1.0 : 1.0, 1, 1}) * view.view_from_camera *
         face.camera.matrix().inv();
}

cv::Mat3b make_crop(const FaceImage& face, const CropSpec& spec) {
  const FaceImage part = prefiltered(face, spec);
  cv::Mat3b crop;
  cv::warpPerspective(part.bgr, crop, crop_from_image(part, spec), spec.size_px, cv::INTER_LINEAR,
                      cv::BORDER_REPLICATE);
  return crop;
}

}  // namespace gazemap
