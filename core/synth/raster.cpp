#include "core/synth/raster.h"

namespace gazemap::synth {
namespace {

/// The pixel centres, from 0 to below `limit`, between the least and greatest of three coordinates.
cv::Range covered(float a, float b, float c, int limit) {
  const auto [low, high] = std::minmax(a, b);
  return {std::max(0, static_cast<int>(std::ceil(std::min(low, c)))),
          std::min(limit, static_cast<int>(std::floor(std::max(high, c))) + 1)};
}

}  // namespace

void Raster::draw(const Vertices& projected, const Triangles& triangles, int first_number) {
  int number = first_number;
  for (const cv::Vec3i& corners : triangles) {
    const Vec3& a = projected[corners[0]];
    const Vec3& b = projected[corners[1]];
    const Vec3& c = projected[corners[2]];
    const Triangle triangle{.a = a, .ab = b - a, .ac = c - a, .number = number++};
    const cv::Range columns = covered(a[0], b[0], c[0], size_px_.width);
    const cv::Range rows = covered(a[1], b[1], c[1], size_px_.height);
    if (triangle.area() >= 0) continue;
    for (int y = rows.start; y < rows.end; ++y) {
      for (int x = columns.start; x < columns.end; x += kBlock) draw_block(triangle, x, y);
    }
  }
}

// Without branches: triangles are so small that guessing their outlines costs more than drawing whole blocks.
inline void Raster::draw_block(const Triangle& triangle, int x, int y) {
  constexpr float kSeam = -1e-4F;  // Rounding must not open cracks between neighbours.
  const Vec3 a = triangle.a;
  const Vec3 ab = triangle.ab;
  const Vec3 ac = triangle.ac;
  const int number = triangle.number;
  const float scale = 1 / triangle.area();
  const float dy = static_cast<float>(y) - a[1];
  const size_t first = y * stride_ + x;
  float* depths = &depths_mm_[first];
  int* numbers = &triangles_[first];
  float* seconds = &seconds_[first];
  float* thirds = &thirds_[first];
#pragma omp simd
  for (int i = 0; i < kBlock; ++i) {
    const float dx = static_cast<float>(x + i) - a.val[0];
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

}  // namespace gazemap::synth
