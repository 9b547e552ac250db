#pragma once

#include "core/synth/head_model.h"
#include "core/synth/portraits.h"

namespace gazemap::synth {

/// The head model shaped and posed to match a portrait.
/// The photo's frame is the head's, turned so that +z points at the photographer's camera.
struct Fit {
  Vertices vertices;
  cv::Matx33f photo_from_head = cv::Matx33f::eye();
  float mm_per_side = 1;
  Vec3 origin;  ///< Of the head's frame, in the landmarks' units.

  Vec3 landmark_in_photo(const Vec3& landmark) const { return (landmark - origin).mul({1, -1, -1}) * mm_per_side; }
};

Fit fit_portrait(const HeadModel& model, const Portrait& portrait);

}  // namespace gazemap::synth
