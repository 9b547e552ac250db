#pragma once

#include "core/synth/strokes.h"

namespace gazemap::synth {

struct Glasses {
  /// One lens's rim, around its centre: +x towards the temple, +y up.
  std::vector<cv::Point2f> rim_mm;
  Vec3 centre_mm;  ///< Of the left lens, in the head's frame.
  float tilt_rad, wrap_rad;
  float magnification;
  float transmission;
  Colour coating;  ///< The share of light that each surface reflects.
  std::array<float, 2> surface_radii_mm;

  float top_radius_mm, bottom_radius_mm;
  Colour colour;
  float opacity, mirror;
  bool nose_pads;

  static Glasses random(Random& random);

  /// Where the camera sees a point on the face behind this eye's lens.
  cv::Point2f refracted_px(size_t eye, cv::Point2f px, const Canvas& canvas) const;
  void draw(Canvas& canvas) const;
};

}  // namespace gazemap::synth
