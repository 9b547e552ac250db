#pragma once

#include "core/synth/person.h"

namespace gazemap::synth {

/// What the face does apart from following the gaze. Weights run from 0 to 1 unless they have a unit.
struct Expression {
  float blink = 0;
  float upper_lid_mm = 0;  ///< Raised when positive.
  float squint = 0;
  float smile = 0;
  float brows = 0;  ///< A frown when negative.
  float pupil_radius_mm = 1.9F;
};

struct PosedEye {
  Vec3 centre_mm, axis;
  float lid_drop_mm;  ///< Of the upper lid, from where it was photographed.
};

struct PosedFace {
  Vertices vertices;
  std::array<PosedEye, 2> eyes;
};

/// Turns both eyes to a point in the head's frame, and moves the lids with them.
PosedFace pose_face(const FaceMesh& mesh, const Person& person, const Expression& expression, const Vec3& target_mm);

}  // namespace gazemap::synth
