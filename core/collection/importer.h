#pragma once

#include <deque>

#include "core/collection/corpora.h"
#include "core/face/face_tracker.h"
#include "core/imaging/parallel.h"

namespace gazemap {

struct ImportResult {
  int imported = 0;
  std::vector<Path> skipped;  ///< They show no face with open eyes.
};

/// Finds the faces in other people's images, on OpenCV's threads, and adds them to a dataset.
class Importer {
 public:
  explicit Importer(Path dataset);

  /// Adds a new participant: all of them or, after an Error, nothing. The originals stay where they are.
  ImportResult add(const std::string& id, const std::vector<ForeignFrame>& frames, const Progress& progress);

 private:
  Path dataset_;
  std::deque<FaceTracker> trackers_;
};

}  // namespace gazemap
