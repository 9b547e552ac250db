#pragma once

#include "core/base/files.h"
#include "core/capture/source.h"

namespace gazemap {

/// Frames carry their own presentation times. A truncated file gives the frames that it has, then an Error.
std::unique_ptr<FrameSource> open_video_file(const Path& file);

}  // namespace gazemap
