#pragma once

#include "core/base/files.h"
#include "core/synth/mesh.h"

namespace gazemap::synth {

/// A frontal photograph with model-labelled landmarks.
struct Portrait {
  std::string name;  ///< Such as "faker/female_1".
  std::string person;
  Path file;
  std::map<int, Vec3> landmarks;  ///< By MediaPipe's numbers, in image sides: x right, y down, z away.
};

constexpr std::array<int, 2> kPupilLandmarks{468, 473};  ///< Each is followed by four points on the iris's rim.

/// The portraits under `folder` that have landmarks. Subfolders may be laid out as their publishers have them.
std::vector<Portrait> find_portraits(const Path& folder, std::vector<int> landmarks);

}  // namespace gazemap::synth
