#include "core/face/detector.h"

#include <dlib/image_processing/frontal_face_detector.h>
#include <dlib/image_processing/shape_predictor.h>
#include <dlib/opencv/cv_image.h>

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"

namespace gazemap {

struct FaceDetector::Dlib {
  dlib::frontal_face_detector hog;
  dlib::shape_predictor five_points;
};

FaceDetector::FaceDetector() : dlib_(std::make_unique<Dlib>()) {
  dlib::deserialize(data_file("dlib/frontal_face_detector.dat").string()) >> dlib_->hog;
  dlib::deserialize(data_file("dlib/shape_predictor_5_face_landmarks.dat").string()) >> dlib_->five_points;
}

FaceDetector::~FaceDetector() = default;
FaceDetector::FaceDetector(FaceDetector&& other) noexcept = default;
FaceDetector& FaceDetector::operator=(FaceDetector&& other) noexcept = default;

std::vector<EyeCorners> FaceDetector::detect(const cv::Mat3b& bgr, Scan scan) {
  const double leniency = scan == Scan::kEqualised ? -0.7 : -0.35;  // The landmark network rejects what is not a face.
  constexpr size_t kMaxFaces = 12;
  // HOG sees faces from 80 pixels up, so the size of the scanned image sets the smallest face.
  constexpr std::array<double, kScans.size()> kShortSidesPx{320, 480, 480, 800};
  const double short_side_px = kShortSidesPx.at(static_cast<size_t>(scan));
  const double scale =
      std::min({short_side_px / std::min(bgr.cols, bgr.rows), 3 * short_side_px / std::max(bgr.cols, bgr.rows), 3.0});
  if (scale * std::min(bgr.cols, bgr.rows) < 40) return {};
  cv::Mat grey;
  cv::cvtColor(bgr, grey, cv::COLOR_BGR2GRAY);
  cv::resize(grey, grey, {}, scale, scale, scale < 0.6 ? cv::INTER_AREA : cv::INTER_LINEAR);
  if (scan == Scan::kEqualised) cv::createCLAHE(3)->apply(grey, grey);

  const dlib::cv_image<unsigned char> image(grey);
  std::vector<dlib::rect_detection> boxes;
  dlib_->hog(image, boxes, leniency);
  boxes.resize(std::min(boxes.size(), kMaxFaces));
  std::vector<EyeCorners> faces;
  for (const auto& box : boxes) {
    const dlib::full_object_detection points = dlib_->five_points(image, box.rect);
    const auto point = [&](unsigned long part) {
      const auto px = dlib::dpoint(points.part(part));
      return cropped({px.x(), px.y()}, {}, 1 / scale);
    };
    faces.push_back({point(2), point(3), point(1), point(0)});
  }
  return faces;
}

}  // namespace gazemap
