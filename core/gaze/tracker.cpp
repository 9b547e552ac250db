#include "core/gaze/tracker.h"

namespace gazemap {

GazeEstimate GazeEstimate::of(const ScreenMap& map) {
  return {.map = map,
          .p_on_screen = std::min(1.0, cv::sum(map.mass())[0]),
          .region_75 = smallest_region(map, 0.75),
          .region_95 = smallest_region(map, 0.95)};
}

Tracker::Tracker(const TrackerOptions& options)
    : personal_(options.model, options.profile, options.device, options.threads),
      faces_(options.device),
      stills_(options.stills),
      smooth_(options.smooth) {}

std::optional<Face> Tracker::find_face(const cv::Mat3b& bgr) { return faces_.find(bgr, camera_for(bgr)); }

void Tracker::restart() {
  faces_.forget();
  blinks_ = {};
  smoother_ = {};
}

GazeSample Tracker::track(const Frame& frame) {
  Clock::time_point mark = Clock::now();
  const auto lap = [&] {
    const Clock::time_point before = std::exchange(mark, Clock::now());
    return mark - before;
  };
  if (stills_) restart();
  GazeSample sample{.frame = frame,
                    .face = faces_.follow(frame.bgr, camera_for(frame.bgr), frame.time_s, !frame.image.empty())};
  sample.times.face = lap();
  if (!sample.face || blinks_.update(sample.face->opening_mm, frame.time_s)) return sample;
  const Observation observation = personal_.observe(*sample.face);
  sample.times.network = lap();
  ScreenMap map = personal_.screen_map(observation);
  if (smooth_) map = smoother_.update(map, frame.time_s);
  sample.times.map = lap();
  sample.gaze = GazeEstimate::of(map);
  sample.times.regions = lap();
  return sample;
}

}  // namespace gazemap
