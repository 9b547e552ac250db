#pragma once

#include "core/nets/device.h"
#include "core/nets/example.h"
#include "core/nets/model.h"

namespace gazemap {

struct HeldOutError {
  std::int64_t count = 0;
  double mean = 0;  ///< Degrees of gaze, or for landmarks the eye centres' error in percent of the eye gap.
  std::array<double, 2> rms_rad{};  ///< Of yaw and pitch.
};

/// On at most 4,096 examples, with one pass each.
HeldOutError held_out_error(const Model& model, ExampleSource& examples, Device device);

/// Gives a network with the output "gaze" the same spread for every face.
void fix_spread(Model& model, std::array<double, 2> spread_rad);

}  // namespace gazemap
