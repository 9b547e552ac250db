#pragma once

#include "core/nets/example.h"
#include "core/nets/supernet.h"

namespace gazemap {

/// A few examples whose batch statistics are close to those of many. A random few would bias every answer by their
/// own mean gaze.
std::vector<Bytes> typical_pictures(const Supernet& supernet, ExampleSource& examples, at::Device device);

at::Tensor picture_batch(const std::vector<Bytes>& pictures);

/// Tells one supernet's weights from another's.
Bytes fingerprint_of(const Supernet& supernet);

}  // namespace gazemap
