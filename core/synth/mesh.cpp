#include "core/synth/mesh.h"

#include <numbers>

namespace gazemap::synth {

const std::array<Vec3, kLightDirections>& light_directions() {
  static const auto directions = [] {
    // A Fibonacci spiral that leaves out the back of the head.
    std::array<Vec3, kLightDirections> spiral;
    for (int i = 0; i < kLightDirections; ++i) {
      const float z = 1 - 1.4F * (static_cast<float>(i) + 0.5F) / kLightDirections;
      const float turn = static_cast<float>(i) * 2 * std::numbers::pi_v<float> / std::numbers::phi_v<float>;
      const float radius = std::sqrt(1 - z * z);
      spiral.at(i) = {radius * std::cos(turn), radius * std::sin(turn), z};
    }
    return spiral;
  }();
  return directions;
}

void add_scaled(Vertices& vertices, const Vertices& offsets, float weight) {
  if (weight != 0) cv::scaleAdd(offsets, weight, vertices, vertices);
}

Vertices vertex_normals(const Vertices& vertices, const Triangles& triangles) {
  Vertices normals(vertices.size());
  for (const cv::Vec3i& corners : triangles) {
    const Vec3& first = vertices[corners[0]];
    const Vec3 normal = (vertices[corners[1]] - first).cross(vertices[corners[2]] - first);
    for (const int corner : corners.val) normals[corner] += normal;
  }
  std::ranges::transform(normals, normals.begin(), unit);
  return normals;
}

Vertices sorted_across(const std::vector<int>& lid, const Vertices& vertices) {
  Vertices points;
  for (const int index : lid) points.push_back(vertices[index]);
  std::ranges::sort(points, {}, [](const Vec3& point) { return point[0]; });
  return points;
}

float height_at(const Vertices& lid, float x) {
  const auto after = std::clamp(std::ranges::partition_point(lid, [&](const Vec3& point) { return point[0] < x; }),
                                lid.begin() + 1, lid.end() - 1);
  const Vec3& before = *(after - 1);
  return std::lerp(before[1], (*after)[1], std::clamp((x - before[0]) / ((*after)[0] - before[0] + 1e-6F), 0.F, 1.F));
}

}  // namespace gazemap::synth
