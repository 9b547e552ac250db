#pragma once

#include <functional>

#include "core/dataset/dataset.h"

namespace gazemap {

/// An image of someone else's, with what is known about it.
struct ForeignFrame {
  Path image;
  Look look;
  std::optional<Camera> camera;
  std::optional<double> distance_mm;  ///< From the camera to the face.
};

struct ForeignParticipant {
  std::string id;
  std::function<std::vector<ForeignFrame>()> frames;  ///< A corpus can be too large to list at once.
};

/// The people in an `image,x,y` table, or in a folder of MPIIFaceGaze or GazeCapture or of one person from them.
/// `rig` is for a table, and gives the field of view where a corpus does not. `id` is for a table that names nobody.
std::vector<ForeignParticipant> find_participants(const Path& source, const Rig& rig, const std::string& id);

}  // namespace gazemap
