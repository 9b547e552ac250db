#pragma once

#include <span>

#include "core/base/files.h"
#include "core/geometry/crop.h"

namespace gazemap {

/// One labelled image: a row of samples.csv. Directions are in the camera's frame.
struct Sample {
  std::string image;   ///< Relative to the table.
  std::string person;  ///< Empty when the image shows no face.
  bool held_out = false;
  bool real = false;  ///< From a camera. Its head pose and eye opening are then only estimates.
  Camera camera;
  EyeCorners corners_px;
  Slope gaze, head;
  std::array<double, 2> opening_mm{};

  bool has_face() const { return !person.empty(); }
  FaceImage face(const Path& folder) const;
};

/// A folder of images with a samples.csv. Images stay on disk until they are needed.
struct SampleSet {
  Path folder;
  std::vector<Sample> samples;

  static SampleSet load(const Path& folder);
  void save() const;
};

}  // namespace gazemap
