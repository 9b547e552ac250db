#pragma once

#include "core/recording/recording.h"

namespace gazemap {

// Tables of several recordings have a column that names the recording.
std::string samples_csv(const std::vector<Recording>& recordings);
std::string events_csv(const std::vector<Recording>& recordings);

struct BidsLabels {
  std::string task = "gaze";
  /// One per recording, where a repeated one makes further runs; or none, for 01, 02 and so on.
  std::vector<std::string> subjects;
};

/// A BIDS dataset, in a new or empty folder.
void write_bids(const std::vector<Recording>& recordings, const BidsLabels& labels, const Path& folder);

}  // namespace gazemap
