#pragma once

#include "core/collection/participant_writer.h"
#include "tests/support/faces.h"

namespace gazemap::test {

inline Look look_at_px(cv::Point2d target_px) {
  return {.head_condition = "free",
          .target_px = target_px,
          .click_px = target_px,
          .target_in_camera_mm = Rig().point_in_camera_mm(target_px)};
}

inline SeenFace seen_looking_at(cv::Point2d target_px) {
  return {.image = photograph(looking_at(target_px)),
          .head = {0.1, 0.05},
          .opening_mm = 8,
          .eyes_in_camera_mm = {0, 0, 540}};
}

/// One frame per click, at random targets.
inline void add_participant(const Path& dataset, const std::string& id, int clicks, int seed = 1) {
  ParticipantWriter writer(dataset, id, ParticipantWriter::Mode::kCrops);
  Random random(seed);
  for (int i = 0; i < clicks; ++i) {
    const cv::Point2d target_px = cv::Point{40 + random.below(1600), 25 + random.below(1000)};
    writer.add(look_at_px(target_px), std::array{seen_looking_at(target_px)});
  }
}

}  // namespace gazemap::test
