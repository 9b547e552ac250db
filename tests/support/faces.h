#pragma once

#include "core/gaze/tracker.h"
#include "core/synth/scenes.h"

namespace gazemap::test {

const synth::FacePack& pack();
const synth::Person& person();

/// The held-out synthetic person at a desk, looking at a point on the screen.
synth::Scene looking_at(cv::Point2d target_px, const Rig& rig = {}, const synth::Vec3& head_mm = {0, 0, 540});
FaceImage photograph(const synth::Scene& scene, int noise_seed = 0);

inline Frame frame_of(const cv::Mat3b& bgr, int index = 0) {
  return {.bgr = bgr, .index = index, .time_s = index / 30.0};
}

/// Looks at a 3x3 grid on `rig`'s screen, as the tracker finds them.
std::vector<TargetLook> grid_looks(Tracker& tracker, const Rig& rig = {}, bool mirrored = false);

/// The mean error over a few targets that are not on the grid.
double mean_error_px(Tracker& tracker, const Rig& rig = {}, bool mirrored = false,
                     const synth::Vec3& head_mm = {0, 0, 540});

}  // namespace gazemap::test
