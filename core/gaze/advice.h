#pragma once

#include "core/gaze/tracker.h"

namespace gazemap {

/// The one thing that the user could do to be tracked better, or nothing.
std::string_view advice_for(const GazeSample& sample);

}  // namespace gazemap
