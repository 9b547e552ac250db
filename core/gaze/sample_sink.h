#pragma once

#include "core/gaze/tracker.h"

namespace gazemap {

/// Something that takes every sample: a recording or a live stream.
class SampleSink {
 public:
  virtual ~SampleSink() = default;

  /// Called on the tracker's thread, so it must not wait for anyone. Throws an Error when it cannot go on.
  virtual void take(const GazeSample& sample, Tracker& tracker) = 0;
};

}  // namespace gazemap
