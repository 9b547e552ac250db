#pragma once

#include <QString>

#include "core/gaze/tracker.h"

namespace gazemap::ui {

/// What the user is told about the latest frame. Without a sample, frames have stopped.
struct GazeState {
  QString title;
  bool on_screen = false;

  static GazeState of(const std::optional<GazeSample>& sample) {
    if (!sample) return {"Waiting for pictures"};
    if (!sample->face) return {"No face"};
    if (!sample->gaze) return {"Eyes closed"};
    const ScreenMap& map = sample->gaze->map;
    // Just past the edge is still a look at the edge.
    const bool beside = !cv::Rect2d({}, map.screen_px).contains(map.point_px) && sample->gaze->p_on_screen < 0.25;
    return beside ? GazeState{"Looking off the screen"} : GazeState{"Tracking", true};
  }
};

}  // namespace gazemap::ui
