#pragma once

#include "core/geometry/crop.h"
#include "core/nets/graph.h"

namespace gazemap {

CropSpec crop_spec(const InputView& view, bool mirrored = false);

/// Appends a face's crops to a batch: planar, each standardised on its own. `mirrored` shows the face's mirror image.
void append_input(const NetInput& input, const FaceImage& face, bool mirrored, std::vector<float>& batch);

}  // namespace gazemap
