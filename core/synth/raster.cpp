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
    const Vec3 ab = b - a;
    const Vec3 ac = c - a;
    const float area = ab[0] * ac[1] - ab[1] * ac[0];
    const int left = std::max(0, static_cast<int>(std::ceil(std::min(std::min(a[0], b[0]), c[0]))));
    const int right = std::min(size_px_.width - 1, static_cast<int>(std::floor(std::max(std::max(a[0], b[0]), c[0]))));
    const int top = std::max(0, static_cast<int>(std::ceil(std::min(std::min(a[1], b[1]), c[1]))));
    const int bottom =
        std::min(size_px_.height - 1, static_cast<int>(std::floor(std::max(std::max(a[1], b[1]), c[1]))));
    if (std::min(right - left, bottom - top) < 0 || area >= 0) continue;
    const float scale = 1 / area;
    for (int y = top; y <= bottom; ++y) {
      const float dy = static_cast<float>(y) - a[1];
      // Whole blocks, without branches: triangles are so small that guessing their outlines cost more than drawing.
      for (int start = left; start <= right; start += kBlock) {
        const size_t row = static_cast<size_t>(y) * stride_ + start;
        float* depths = &depths_mm_[row];
        int* numbers = &triangles_[row];
        float* seconds = &seconds_[row];
        float* thirds = &thirds_[row];
#pragma omp simd
        for (int i = 0; i < kBlock; ++i) {
          const float dx = static_cast<float>(start + i) - a.val[0];
          const float second = (dx * ac.val[1] - dy * ac.val[0]) * scale;
          const float third = (ab.val[0] * dy - ab.val[1] * dx) * scale;
          const float depth_mm = a.val[2] + second * ab.val[2] + third * ac.val[2];
          const float rest = 1 - second - third;
          const float nearer_edge = second < third ? second : third;
          const float candidate_mm = (nearer_edge < rest ? nearer_edge : rest) >= kSeam ? depth_mm : kFarMm;
          const bool wins = candidate_mm < depths[i];
          numbers[i] = wins ? number : numbers[i];
          seconds[i] = wins ? second : seconds[i];
          thirds[i] = wins ? third : thirds[i];
          depths[i] = wins ? depth_mm : depths[i];
        }
      }
    }
  }
}

}  // namespace gazemap::synth
