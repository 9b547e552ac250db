#pragma once

#include <optional>

#include "core/collection/protocol.h"
#include "core/face/face_tracker.h"

namespace gazemap {

/// Tells a participant whether they sit as a recording asks.
class PostureGuide {
 public:
  explicit PostureGuide(const Protocol& protocol);

  void follow(const Protocol::Recording& recording) {
    recording_ = recording;
    anchor_mm_.reset();
  }

  void see(const std::optional<Face>& face);
  /// Stillness is measured from where the head is now.
  void anchor() { anchor_mm_ = eyes_mm_; }

  std::optional<double> distance_cm() const;
  /// Empty when all is well.
  std::string advice() const;

 private:
  /// Of a head that should be still, where 1 is the limit.
  double straying() const;

  Protocol::Recording recording_;
  double tolerance_cm_, stillness_mm_;
  std::optional<cv::Vec3d> eyes_mm_, anchor_mm_;
};

}  // namespace gazemap
