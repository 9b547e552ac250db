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
    return sample->gaze->is_on_screen() ? GazeState{"Tracking", true} : GazeState{"Looking off the screen"};
  }
};

}  // namespace gazemap::ui
