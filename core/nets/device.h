#pragma once

#include <cstdint>

namespace gazemap {

enum class Device : std::uint8_t { kAuto, kCpu, kCuda };

/// kCpu or kCuda; kAuto prefers a GPU. Throws an Error if kCuda is wanted and cannot be had.
Device available(Device wanted);

}  // namespace gazemap
