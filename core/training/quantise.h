#pragma once

#include "core/nets/example.h"
#include "core/nets/model.h"

namespace gazemap {

/// The model with the range that each layer's values take on some examples, which lets a CPU run it in 8 bits.
/// The outputs and a map's decoder stay in floats: they cost little, and their rounding would show.
Model quantised(Model model, ExampleSource& examples);

}  // namespace gazemap
