#pragma once

#include "core/output/streams.h"

namespace gazemap {

/// Gazepoint's Open Gaze API on loopback, served by a thread of its own.
std::unique_ptr<SampleSink> serve_open_gaze(int port, const CalibrationHost& host);

}  // namespace gazemap
