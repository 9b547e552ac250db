#include "core/face/face_tracker.h"

#include "core/examples/input.h"
#include "core/nets/architectures.h"

namespace gazemap {
namespace {

constexpr double kMinEyeGapPx = 14;
constexpr double kLoyaltyS = 1;  // For this long after losing a face, one elsewhere is taken for somebody else's.

double shift_in_gaps(const EyeCorners& from, const EyeCorners& to) {
  return std::max(cv::norm(eye_centre(to, 0) - eye_centre(from, 0)),
                  cv::norm(eye_centre(to, 1) - eye_centre(from, 1))) /
         eye_gap(from);
}

bool is_plausible(const FaceImage& face) {
  const cv::Rect2d frame({}, face.bgr.size());
  const cv::Point2d across = eye_centre(face.corners_px, 1) - eye_centre(face.corners_px, 0);
  return across.x > std::max(kMinEyeGapPx, 0.6 * std::abs(across.y)) &&
         frame.contains(eye_centre(face.corners_px, 0)) && frame.contains(eye_centre(face.corners_px, 1));
}

}  // namespace

FaceTracker::FaceTracker(Device device) {
  const Model model = Model::load(data_file("models/landmarks.gazemodel"));
  crop_ = crop_spec(model.graph.inputs().at(0).views.at(0));
  network_ = make_runner(model, "landmarks", device, 1);
}

std::optional<Face> FaceTracker::refine(FaceImage image, bool from_detector) {
  namespace out = landmark_output;
  constexpr int kMaxPasses = 5;
  constexpr double kSettledGaps = 0.025;
  // A new face must be surer than one that is being followed.
  const float least_logit = from_detector ? 1.5F : -1;
  for (int pass = 0; pass < kMaxPasses && is_plausible(image); ++pass) {
    const cv::Mat1f answer = network_->run(image, false);
    const cv::Matx33d image_from_crop = crop_from_image(image, crop_).inv();
    const EyeCorners before = image.corners_px;
    for (int i = 0; i < 4; ++i) {
      const cv::Point2d in_gaps(answer(out::kCorners + 2 * i), answer(out::kCorners + 2 * i + 1));
      image.corners_px.at(i) = transformed(image_from_crop, crop_.between_eyes_px + in_gaps * crop_.eye_gap_px);
    }
    const double shift = shift_in_gaps(before, image.corners_px);
    if (shift > kSettledGaps * (pass + 1 < kMaxPasses ? 1 : 3)) continue;
    if (answer(out::kFace) < least_logit || !is_plausible(image)) break;
    return Face{.image = image,
                .head = {answer(out::kHead), answer(out::kHead + 1)},
                .opening_mm = std::max({0.F, answer(out::kOpening), answer(out::kOpening + 1)}) * out::kOpeningUnitMm};
  }
  return std::nullopt;
}

std::optional<Face> FaceTracker::search(const cv::Mat3b& bgr, const Camera& camera,
                                        std::span<const FaceDetector::Scan> scans,
                                        const std::optional<Sighting>& near) {
  constexpr double kSamePersonGaps = 1.8;  // Two heads cannot be closer.
  for (const auto scan : scans) {
    std::vector<EyeCorners> candidates = detector_.detect(bgr, scan);
    std::ranges::sort(candidates, std::greater(), eye_gap);
    for (const EyeCorners& corners : candidates) {
      if (near && shift_in_gaps(near->corners_px, corners) > kSamePersonGaps) continue;
      if (auto face = refine({.bgr = bgr, .camera = camera, .corners_px = corners}, true)) return face;
    }
  }
  return std::nullopt;
}

std::optional<Face> FaceTracker::find(const cv::Mat3b& bgr, const Camera& camera) {
  return search(bgr, camera, FaceDetector::kScans, std::nullopt);
}

void FaceTracker::forget() {
  last_.reset();
  next_scan_s_ = 0;
  failed_scans_ = 0;
}

std::optional<Face> FaceTracker::follow(const cv::Mat3b& bgr, const Camera& camera, double time_s, bool thorough) {
  constexpr double kScanIntervalS = 0.15;
  if (last_ && (last_->image_px != bgr.size() || time_s - last_->time_s > kLoyaltyS)) last_.reset();
  std::optional<Face> face;
  if (last_) face = refine({.bgr = bgr, .camera = camera, .corners_px = last_->corners_px}, false);
  if (!face && (thorough || (!last_ && failed_scans_ == 0))) {
    face = search(bgr, camera, FaceDetector::kScans, last_);
    ++failed_scans_;
  } else if (!face && time_s >= next_scan_s_) {
    face = search(bgr, camera,
                  std::span(FaceDetector::kScans).subspan(failed_scans_++ % FaceDetector::kScans.size(), 1), last_);
    next_scan_s_ = time_s + (failed_scans_ < FaceDetector::kScans.size() ? 0 : kScanIntervalS);
  }
  if (face) {
    forget();
    last_ = {.corners_px = face->image.corners_px, .image_px = bgr.size(), .time_s = time_s};
  }
  return face;
}

}  // namespace gazemap
