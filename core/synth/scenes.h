#pragma once

#include "core/geometry/rig.h"
#include "core/synth/render.h"

namespace gazemap::synth {

/// A close-up from brows to mouth, at a webcam's resolution, with any pose, gaze, light and camera.
Scene random_close_up(const FacePack& pack, Random& random);

/// A whole webcam frame of someone at ease before `rig`, in gentle light, looking at the screen's centre.
Scene desk_scene(const FacePack& pack, const Rig& rig, cv::Size size_px, Random& random);

/// Turns the eyes, and the head a little, to a point on the screen.
void look_at(const Rig& rig, cv::Point2d target_px, cv::Point2d head_target_px, Scene& scene);

/// A close-up with nobody in it, to teach the landmark network when it has lost the face.
cv::Mat3b render_clutter(const FacePack& pack, const Scene& scene, Random& random);

}  // namespace gazemap::synth
