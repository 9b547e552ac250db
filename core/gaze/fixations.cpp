#include "core/gaze/fixations.h"

namespace gazemap {
namespace {

constexpr double kRadiusDeg = 2;
constexpr double kShortestFixationS = 0.099;  // Three steps at 30 Hz, whichever way they round.
constexpr double kLongestStepS = 0.25;

}  // namespace

GazePoint GazePoint::of(const GazeSample& sample) {
  return {.time_s = sample.frame.time_s,
          .status = sample.status(),
          .px = sample.gaze ? sample.gaze->map.point_px : cv::Point2d(),
          .distance_mm = sample.face ? cv::norm(sample.face->eyes_in_camera_mm()) : 0};
}

std::optional<GazeEvent> EventDetector::current() const {
  const bool counts = event_.kind == GazeEvent::Kind::kBlink || event_.end_s - event_.start_s >= kShortestFixationS;
  return count_ > 0 && counts ? std::optional(event_) : std::nullopt;
}

bool EventDetector::continues(const GazePoint& point) const {
  if (count_ == 0 || std::abs(point.time_s - event_.end_s) > kLongestStepS) return false;
  if (event_.kind == GazeEvent::Kind::kBlink) return point.status == Status::kBlink;
  return point.status == Status::kOk &&
         cv::norm(rig_.to_mm(point.px - event_.px)) < point.distance_mm * std::tan(radians(kRadiusDeg));
}

void EventDetector::start(const GazePoint& point) {
  count_ = point.status == Status::kNoFace ? 0 : 1;
  event_ = {.kind = point.status == Status::kBlink ? GazeEvent::Kind::kBlink : GazeEvent::Kind::kFixation,
            .start_s = point.time_s,
            .end_s = point.time_s,
            .px = point.px};
}

void EventDetector::extend(const GazePoint& point) {
  event_.px += (point.px - event_.px) / ++count_;
  event_.end_s = point.time_s;
}

std::vector<GazeEvent> EventDetector::add(const GazePoint& point) {
  const std::optional<GazePoint> stray = std::exchange(stray_, std::nullopt);
  if (continues(point)) {
    extend(point);
    return {};
  }
  if (!stray && count_ > 0 && event_.kind == GazeEvent::Kind::kFixation && point.status != Status::kBlink) {
    stray_ = point;
    return {};
  }
  std::vector<GazeEvent> ended;
  if (auto event = current()) {
    // Its last sample lasts until the next one.
    const double next_s = stray.value_or(point).time_s;
    if (next_s > event->end_s && next_s - event->end_s <= kLongestStepS) event->end_s = next_s;
    ended.push_back(*event);
  }
  if (stray) start(*stray);
  stray&& continues(point) ? extend(point) : start(point);
  return ended;
}

}  // namespace gazemap
