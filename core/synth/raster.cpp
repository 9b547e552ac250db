#include "core/synth/raster.h"

namespace gazemap::synth {

void Raster::draw(const Vertices& projected, const Triangles& triangles, int first_number) {
  constexpr float kSeam = -1e-4F;  // Rounding must not open cracks between neighbours.
  int number = first_number - 1;
  for (const cv::Vec3i& corners : triangles) {
    ++number;
    const Vec3& a = projected[corners[0]];
    const Vec3& b = projected[corners[1]];
    const Vec3& c = projected[corners[2]];
    const int left = std::max(0, cvCeil(std::min({a[0], b[0], c[0]})));
    const int right = std::min(size_px_.width - 1, cvFloor(std::max({a[0], b[0], c[0]})));
    const int top = std::max(0, cvCeil(std::min({a[1], b[1], c[1]})));
    const int bottom = std::min(size_px_.height - 1, cvFloor(std::max({a[1], b[1], c[1]})));
    const Vec3 ab = b - a;
    const Vec3 ac = c - a;
    const float area = ab[0] * ac[1] - ab[1] * ac[0];
    if (left > right || top > bottom || area >= 0) continue;
    const float scale = 1 / area;
    for (int y = top; y <= bottom; ++y) {
      const float dy = static_cast<float>(y) - a[1];
      for (int x = left; x <= right; ++x) {
        const float dx = static_cast<float>(x) - a[0];
        const float second = (dx * ac[1] - dy * ac[0]) * scale;
        const float third = (ab[0] * dy - ab[1] * dx) * scale;
        const float depth_mm = a[2] + second * ab[2] + third * ac[2];
        Fragment& fragment = fragments_[y * size_px_.width + x];
        if (std::min({second, third, 1 - second - third}) >= kSeam && depth_mm < fragment.depth_mm) {
          fragment = {.depth_mm = depth_mm, .triangle = number, .second = second, .third = third};
        }
      }
    }
  }
}

}  // namespace gazemap::synth
