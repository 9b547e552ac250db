#pragma once

#include "core/imaging/random.h"
#include "core/synth/mesh.h"

namespace gazemap::synth {

/// What a cheap lens, sensor and image processor do to the light. The defaults are a decent webcam's.
struct Webcam {
  Colour gain{1, 1, 1};
  Colour veil;           ///< Stray light, as from a window behind the person.
  cv::Vec2f veil_slope;  ///< Its relative change across and down the image.
  float blur_px = 0.4F;
  cv::Point2f motion_px;
  float noise = 0.008F;  ///< At mid grey, as a share of full scale.
  float denoise_px = 0.5F;
  float smoothing = 0;  ///< The contrast that an edge-preserving denoiser wipes out, as a share of full scale.
  float gamma = 1;
  float saturation = 1;
  float sharpening = 0.5F, sharpening_px = 1;

  static Webcam random(Random& random);

  /// Shrinks linear radiance to the sensor's size and develops it.
  cv::Mat3b develop(const cv::Mat3f& radiance, cv::Size size_px, Random& random) const;
};

}  // namespace gazemap::synth
