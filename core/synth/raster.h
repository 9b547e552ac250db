#pragma once

#include "core/synth/mesh.h"

namespace gazemap::synth {

/// The nearest triangle at a pixel, or -1.
struct Fragment {
  float depth_mm;
  int triangle;
  float second, third;  ///< Barycentric weights.
};

class Raster {
 public:
  explicit Raster(cv::Size size_px)
      : size_px_(size_px),
        stride_(size_px.width + kBlock),
        depths_mm_(stride_ * size_px.height, kFarMm),
        seconds_(depths_mm_.size()),
        thirds_(depths_mm_.size()),
        triangles_(depths_mm_.size(), -1) {}

  /// `projected` holds pixel x, pixel y and depth. Triangles are numbered from `first_number`, and those that do not
  /// appear anticlockwise are skipped.
  void draw(const Vertices& projected, const Triangles& triangles, int first_number = 0);

  Fragment at(int x, int y) const {
    const size_t i = y * stride_ + x;
    return {depths_mm_[i], triangles_[i], seconds_[i], thirds_[i]};
  }

 private:
  struct Triangle {
    Vec3 a, ab, ac;
    int number;

    float area() const { return ab[0] * ac[1] - ab[1] * ac[0]; }
  };
  void draw_block(const Triangle& triangle, int x, int y);

  static constexpr int kBlock = 8;
  static constexpr float kFarMm = 1e30F;

  cv::Size size_px_;
  size_t stride_;
  std::vector<float> depths_mm_, seconds_, thirds_;
  std::vector<int> triangles_;
};

}  // namespace gazemap::synth
