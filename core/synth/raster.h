#pragma once

#include <limits>

#include "core/synth/mesh.h"

namespace gazemap::synth {

/// The nearest triangle at a pixel.
struct Fragment {
  float depth_mm = std::numeric_limits<float>::max();
  int triangle = -1;
  float second = 0, third = 0;  ///< Barycentric weights.
};

class Raster {
 public:
  explicit Raster(cv::Size size_px) : size_px_(size_px), fragments_(size_px.area()) {}

  /// `projected` holds pixel x, pixel y and depth. Triangles are numbered from `first_number`, and those that do not
  /// appear anticlockwise are skipped.
  void draw(const Vertices& projected, const Triangles& triangles, int first_number = 0);

  const Fragment& at(int x, int y) const { return fragments_[y * size_px_.width + x]; }

 private:
  cv::Size size_px_;
  std::vector<Fragment> fragments_;
};

}  // namespace gazemap::synth
