#pragma once

#include "core/imaging/image_codec.h"
#include "core/synth/mesh.h"

namespace gazemap::synth {

/// One portrait, fitted and compressed.
struct BakedHead {
  std::string name, person;
  cv::Matx33f photo_from_head;
  std::array<Vec3, 2> eye_centres_mm;
  float iris_radius_mm = 0;
  Colour iris, sclera, lid;
  Bytes shape_png;  ///< Offsets from the neutral face.
  Bytes face_jpeg, surround_jpeg, surround_alpha_png, surround_depth_png;

  /// Whether training must leave this person out. Depends only on the name, so packs of any size agree.
  bool held_out() const;
};

/// Everything that the renderer reads.
struct FacePack {
  FaceMesh mesh;
  std::vector<BakedHead> heads;
  std::vector<cv::Mat3f> environments;  ///< Equirectangular radiance, each channel's mean about 1.

  static FacePack load(const Path& file);
  void save(const Path& file) const;
};

/// Millimetres as a 16-bit PNG, in steps of 0.04.
Bytes encode_lengths(const cv::Mat& lengths_mm);
cv::Mat decode_lengths(const Bytes& png);

}  // namespace gazemap::synth
