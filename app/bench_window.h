#pragma once

#include "core/base/document.h"
#include "core/gaze/tracker.h"

namespace gazemap::app {

/// Opens the real window on a clip, and measures it until it has painted that many frames.
Json time_window(const TrackerOptions& tracker, const std::string& source, int frames);
std::string window_text(const Json& result);

}  // namespace gazemap::app
