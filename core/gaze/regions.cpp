#include "core/gaze/regions.h"

#include <opencv2/imgproc.hpp>

namespace gazemap {
namespace {

/// The density above which `share` of the mass lies.
float level_holding(const ScreenMap& map, double share) {
  const cv::Mat1f mass = map.mass();
  const float* masses = mass[0];
  const float* densities = map.density[0];
  const size_t count = mass.total();
  const double wanted = share * cv::sum(mass)[0];
  float low = 0;
  auto high = static_cast<float>(cv::norm(map.density, cv::NORM_INF));
  for (int halving = 0; halving < 18; ++halving) {
    const float level = (low + high) / 2;
    float held = 0;
#pragma omp simd reduction(+ : held)
    for (size_t i = 0; i < count; ++i) held += masses[i] * static_cast<float>(densities[i] > level);
    (held > wanted ? low : high) = level;
  }
  return (low + high) / 2;
}

/// Marching squares. A border of zeros, placed on the screen's edges, closes every ring.
Region outline(const ScreenMap& map, float level) {
  cv::Mat1f field;
  cv::copyMakeBorder(map.density, field, 1, 1, 1, 1, cv::BORDER_CONSTANT);
  const float* values = field[0];
  const int width = field.cols;
  const auto place_px = [&](int node) {
    return cv::Point2f(cv::Point2d(std::clamp(node % width - 1, 0, map.density.cols - 1) * map.step_px().x,
                                   std::clamp(node / width - 1, 0, map.density.rows - 1) * map.step_px().y));
  };
  // Edge 2n runs right from node n, and edge 2n + 1 down.
  std::vector<int> next_edge(2 * field.total(), -1);
  for (int node = 0; node + width + 1 < static_cast<int>(field.total()); ++node) {
    const std::array inside{values[node] > level, values[node + 1] > level, values[node + width + 1] > level,
                            values[node + width] > level};
    if (inside[0] == inside[1] && inside[1] == inside[2] && inside[2] == inside[3]) continue;
    const std::array edges{2 * node, 2 * (node + 1) + 1, 2 * (node + width), 2 * node + 1};
    for (size_t leave = 0; leave < 4; ++leave) {
      if (!inside[leave] || inside[(leave + 1) % 4]) continue;
      size_t enter = leave + 1;
      while (!inside[(enter + 1) % 4]) ++enter;
      next_edge[edges[leave]] = edges[enter % 4];
    }
  }
  Region region;
  for (int start = 0; start < std::ssize(next_edge); ++start) {
    if (next_edge[start] < 0) continue;
    std::vector<cv::Point2f> ring;
    for (int edge = start; next_edge[edge] >= 0; edge = std::exchange(next_edge[edge], -1)) {
      const int from = edge / 2;
      const int to = from + (edge % 2 == 0 ? 1 : width);
      ring.push_back(place_px(from) +
                     (place_px(to) - place_px(from)) * ((level - values[from]) / (values[to] - values[from])));
    }
    constexpr double kTolerancePx = 0.25;
    cv::approxPolyDP(ring, region.rings.emplace_back(), kTolerancePx, true);
    if (region.rings.back().size() < 3) region.rings.pop_back();
  }
  return region;
}

}  // namespace

bool Region::contains(cv::Point2f point_px) const {
  return std::ranges::count_if(rings,
                               [&](const auto& ring) { return cv::pointPolygonTest(ring, point_px, false) >= 0; }) %
             2 ==
         1;
}

double Region::area_px2() const {
  double area = 0;
  for (const auto& ring : rings) area += cv::contourArea(ring, true);  // Holes run the other way.
  return std::abs(area);
}

Region smallest_region(const ScreenMap& map, double share) { return outline(map, level_holding(map, share)); }

}  // namespace gazemap
