#pragma once

#include <string>
#include <vector>

#include "core/base/files.h"

namespace gazemap {

/// What each participant goes through. docs/datasets.md explains the fields; resources/protocol.json has the defaults.
struct Protocol {
  struct Recording {
    std::string head;
    double distance_cm = 0;
    double seconds = 0;
  };
  int sessions = 0;
  bool different_days = false;
  bool whole_monitor = false;
  std::string keep;
  std::vector<Recording> recordings;
  int frames_before = 0, frames_after = 0;
  double hit_radius_px = 0, distance_tolerance_cm = 0, stillness_mm = 0;
  std::string consent, instructions;

  /// Fields that the file leaves out have their defaults.
  static Protocol load(const Path& file);
  /// The dataset's own protocol.json. Makes the dataset if need be, and gives it a copy of `wanted` or of the default.
  /// Throws an Error if it already has another than `wanted`.
  static Protocol of_dataset(const Path& dataset, const Path& wanted = {});
};

}  // namespace gazemap
