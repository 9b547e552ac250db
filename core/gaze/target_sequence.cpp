#include "core/gaze/target_sequence.h"

#include <random>

namespace gazemap {

std::vector<cv::Point2d> calibration_targets(int count, cv::Size screen_px) {
  constexpr double kMargin = 0.06;
  const int side = count == 16 ? 4 : 3;
  const cv::Point2d centre(screen_px.width / 2.0, screen_px.height / 2.0);
  if (count == 1) return {centre};
  std::vector<cv::Point2d> targets;
  const auto place = [&](int step, int length_px) {
    return length_px * std::lerp(kMargin, 1 - kMargin, step / (side - 1.0));
  };
  for (int i = 0; i < side * side; i += count == 5 ? 2 : 1) {
    targets.emplace_back(place(i % side, screen_px.width), place(i / side, screen_px.height));
  }
  std::ranges::shuffle(targets, std::mt19937(count));
  // The first is near the middle, where the user is looking already.
  std::ranges::iter_swap(targets.begin(),
                         std::ranges::min_element(targets, {}, [&](cv::Point2d p) { return cv::norm(p - centre); }));
  return targets;
}

TargetSequence::TargetSequence(std::vector<cv::Point2d> targets_px, Seconds settle, Seconds hold)
    : targets_px_(std::move(targets_px)), settle_(settle), hold_(hold), next_picture_(settle) {}

bool TargetSequence::advance() {
  if (finished() || Clock::now() - shown_ < settle_ + hold_) return false;
  ++index_;
  shown_ = Clock::now();
  next_picture_ = settle_;
  return true;
}

void TargetSequence::add_sample(const GazeSample& sample) {
  constexpr int kPicturesPerTarget = 5;
  if (finished() || !sample.face || !sample.gaze || sample.frame.arrived - shown_ < next_picture_) return;
  next_picture_ = sample.frame.arrived - shown_ + hold_ / kPicturesPerTarget;
  Face face = *sample.face;
  face.image = face.image.trimmed();
  looks_.push_back({face, targets_px_[index_]});
}

}  // namespace gazemap
