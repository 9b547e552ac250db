#include "core/collection/posture.h"

namespace gazemap {

PostureGuide::PostureGuide(const Protocol& protocol)
    : tolerance_cm_(protocol.distance_tolerance_cm), stillness_mm_(protocol.stillness_mm) {}

void PostureGuide::see(const std::optional<Face>& face) {
  constexpr double kFollowing = 0.3;  // The distance is too noisy to show as it comes.
  if (!face) {
    eyes_mm_.reset();
    return;
  }
  const cv::Vec3d now_mm = face->eyes_in_camera_mm();
  eyes_mm_ = eyes_mm_.value_or(now_mm) * (1 - kFollowing) + now_mm * kFollowing;
}

std::optional<double> PostureGuide::distance_cm() const {
  return eyes_mm_ ? std::optional((*eyes_mm_)[2] / 10) : std::nullopt;
}

double PostureGuide::straying() const {
  if (recording_.head != "still" || !eyes_mm_ || !anchor_mm_) return 0;
  // Depth is measured about half as well as position.
  return cv::norm((*eyes_mm_ - *anchor_mm_).mul({1, 1, 0.5})) / stillness_mm_;
}

std::string PostureGuide::advice() const {
  const std::optional<double> now_cm = distance_cm();
  if (!now_cm) return "Your face is not in view";
  if (recording_.distance_cm > 0 && std::abs(*now_cm - recording_.distance_cm) > tolerance_cm_) {
    return *now_cm > recording_.distance_cm ? "Come closer" : "Move back";
  }
  return straying() > 1 ? "Bring your head back, and hold it still" : "";
}

}  // namespace gazemap
