#pragma once

#include "core/synth/expression.h"

namespace gazemap::synth {

/// Ray-traces one eyeball, with its refracting cornea, between the lids.
class EyeShader {
 public:
  EyeShader(const FaceMesh& mesh, const Person& person, const PosedFace& face, size_t eye, float pupil_radius_mm,
            const Canvas& canvas);

  Colour shade(int x, int y) const;

 private:
  Colour iris_colour(const Vec3& entry, const Vec3& ray, const Vec3& normal) const;
  float lid_shadow(const Vec3& point) const;

  const Canvas& canvas_;
  EyeLook look_;
  PosedEye eye_;
  float pupil_radius_mm_;
  float limbus_mm_;  ///< From the eyeball's centre along its axis.
  Vec3 cornea_centre_mm_, inner_corner_mm_, outer_corner_mm_;
  Colour flesh_;
  Vertices upper_lid_, lower_lid_;
  HeadLight::Visibility visible_{};
};

Strokes eyelashes(const FaceMesh& mesh, const Person& person, const PosedFace& face);

}  // namespace gazemap::synth
