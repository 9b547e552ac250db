#include "core/gaze/smoother.h"

namespace gazemap {
namespace {

constexpr double kMemoryS = 0.22;
constexpr double kLongestGapS = 0.5;  // A blink is bridged; after more, the eyes may be anywhere.
constexpr double kSaccadeJitters = 5;
// Of the screen's diagonal. Estimates wander by a few degrees too slowly to show as steps; that is no saccade.
constexpr double kLeastJitter = 0.012;
constexpr double kSuspectShare = 0.3;

ScreenMap blend(const ScreenMap& old, const ScreenMap& fresh, double share) {
  return {.density = old.density * (1 - share) + fresh.density * share,
          .screen_px = fresh.screen_px,
          .point_px = old.point_px + (fresh.point_px - old.point_px) * share};
}

/// Follows the typical step between frames. Steps are capped, so that saccades hardly count.
void track_jitter(double& jitter_px, double step_px, double floor_px) {
  jitter_px = std::max(floor_px, std::lerp(jitter_px, std::min(std::abs(step_px), 2.5 * jitter_px), 0.05));
}

}  // namespace

double Smoother::distance_in_jitters(cv::Point2d a, cv::Point2d b) const {
  return std::hypot((a.x - b.x) / jitter_px_.x, (a.y - b.y) / jitter_px_.y);
}

ScreenMap Smoother::update(const ScreenMap& map, double time_s) {
  const double diagonal_px = std::hypot(map.screen_px.width, map.screen_px.height);
  const double elapsed_s = time_s - std::exchange(time_s_, time_s);
  const cv::Point2d step_px = map.point_px - std::exchange(last_px_, map.point_px);
  if (!fused_ || fused_->screen_px != map.screen_px) jitter_px_ = cv::Point2d(1, 1) * (kLeastJitter * diagonal_px);
  if (!fused_ || fused_->screen_px != map.screen_px || elapsed_s < 0 || elapsed_s > kLongestGapS) {
    suspect_.reset();
    count_ = 1;
    return *(fused_ = map);
  }
  track_jitter(jitter_px_.x, step_px.x, kLeastJitter * diagonal_px);
  track_jitter(jitter_px_.y, step_px.y, kLeastJitter * diagonal_px);

  const std::optional<ScreenMap> suspect = std::exchange(suspect_, std::nullopt);
  if (distance_in_jitters(map.point_px, fused_->point_px) < kSaccadeJitters) {
    fused_ = blend(*fused_, map, std::max(1.0 / ++count_, 1 - std::exp(-elapsed_s / kMemoryS)));
  } else if (suspect) {
    const bool landed = distance_in_jitters(map.point_px, suspect->point_px) < kSaccadeJitters;
    fused_ = landed ? blend(*suspect, map, 0.5) : map;
    count_ = landed ? 2 : 1;
  } else {
    // A glitch or a saccade: the point waits for the next frame, but the regions allow for both.
    suspect_ = map;
    ScreenMap both = blend(*fused_, map, kSuspectShare);
    both.point_px = fused_->point_px;
    return both;
  }
  return *fused_;
}

}  // namespace gazemap
