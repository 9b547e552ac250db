#pragma once

#include "core/synth/mesh.h"

namespace gazemap::synth {

/// Both irises, in the photo's frame.
struct Irises {
  std::array<Vec3, 2> centres_mm;
  float radius_mm = 0;
};

/// Moves the landmark model's irises onto the edges in a face texture. A tenth of a millimetre is half a degree
/// of gaze. `openings` masks what lies between the lids.
Irises fit_irises(const cv::Mat3b& texture, const cv::Mat1b& openings, const Irises& guess);

}  // namespace gazemap::synth
