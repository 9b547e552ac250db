#pragma once

#include "core/nets/model.h"

namespace gazemap {

/// The bytes of an ONNX file. Inputs are named input0, input1, ...; their first axis is faces times views.
/// With `eight_bit`, the layers that have a range are quantised.
std::string to_onnx(const Model& model, bool eight_bit = false);

}  // namespace gazemap
