#pragma once

#include "core/recording/recorder.h"
#include "ui/common/session.h"

namespace gazemap::ui {

struct WindowOptions {
  TrackerOptions tracker;
  Source source;
  Path profile_file;           ///< Where the tracker's profile came from, if anywhere.
  bool rig_given = false;      ///< If not, a camera's rig comes from the settings or the monitor.
  bool camera_placed = false;  ///< If not, calibration may move the camera below the screen.
  RecordingOptions recording;  ///< With a folder, recording starts at once.
  std::vector<std::string> streams;
  Session::SourceFactory factory;
};

}  // namespace gazemap::ui
