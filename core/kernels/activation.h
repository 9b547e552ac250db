#pragma once

#include <cstdint>

namespace gazemap {

enum class Activation : std::uint8_t { kUnknown, kNone, kRelu, kHardSwish, kHardSigmoid };

}  // namespace gazemap
