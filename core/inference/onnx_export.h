#pragma once

#include "core/nets/model.h"

namespace gazemap {

/// The bytes of an ONNX file. Inputs are named input0, input1, ...; their first axis is faces times views.
std::string to_onnx(const Model& model);

}  // namespace gazemap
