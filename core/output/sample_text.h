#pragma once

#include "core/gaze/tracker.h"

namespace gazemap {

enum class RowFormat : std::uint8_t { kCsv, kJsonLines };

/// Lines end with a line break. JSON Lines has no header.
std::string header_line(RowFormat format);
std::string sample_line(const GazeSample& sample, RowFormat format);

}  // namespace gazemap
