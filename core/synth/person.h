#pragma once

#include <optional>

#include "core/imaging/random.h"
#include "core/synth/glasses.h"
#include "core/synth/pack.h"

namespace gazemap::synth {

struct EyeLook {
  float iris_radius_mm;
  float limbus_darkness, limbus_blur_mm;
  Colour iris, sclera;
  /// How far behind the eyeball's centre it pivots, sideways and up and down.
  cv::Vec2f pivot_offset_mm;
  /// How far the lids follow a vertical look, against the average person.
  float upper_lid_gain, lower_lid_gain;
  float corner_gain;     ///< The same for the corners and the skin around them.
  float crease_fade_mm;  ///< The drop of the upper lid at which its crease has half gone.
  float lash_droop_rad, lash_length_mm, lash_opacity, lash_line_mm;
};

/// Someone to render: a baked head, decoded and perhaps varied.
struct Person {
  std::string name;
  Vertices vertices;
  std::vector<cv::Point2f> texture_px;
  cv::Mat3b texture;
  cv::Matx33f photo_from_head;
  Colour lid_colour;
  std::array<Vec3, 2> eye_centres_mm;
  Vec3 rest_gaze;  ///< Where the eyes look when the lids are as photographed.
  EyeLook eyes;

  Vertices surround;
  std::vector<cv::Point2f> surround_px;
  Triangles surround_triangles;
  cv::Mat4b surround_texture;

  std::optional<Glasses> glasses;
  Strokes fringe;

  static Person as_photographed(const FaceMesh& mesh, const BakedHead& head);
  /// `head`'s skin on a shape partly `other`'s, with lids, eyes, glasses and fringe of its own.
  static Person varied(const FaceMesh& mesh, const BakedHead& head, const BakedHead& other, Random& random);
};

}  // namespace gazemap::synth
