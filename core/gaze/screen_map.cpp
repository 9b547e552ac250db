#include "core/gaze/screen_map.h"

#include <opencv2/imgproc.hpp>

namespace gazemap {
namespace {

constexpr int kLongSideSteps = 80;
// Real errors have heavier tails than any map, so a share follows a wider Student's t with 4 degrees of freedom.
constexpr double kTailShare = 0.25;
constexpr double kTailWidth = 1.7;

/// The map with the correction's added error blurred in, on a grid with room for the blur.
std::pair<cv::Mat1f, cv::Matx33d> widened(const DirectionMap& map, const Correction& correction) {
  constexpr int kMarginCells = 8;
  const cv::Matx33d cell_from_slope = map.cell_from_slope();
  const auto blur_cells = [&](int axis) {
    return std::sqrt(correction.added_variance[axis]) / correction.stretch[axis] * cell_from_slope(axis, axis);
  };
  cv::Mat1f cells;
  cv::copyMakeBorder(map.probability, cells, kMarginCells, kMarginCells, kMarginCells, kMarginCells,
                     cv::BORDER_CONSTANT);
  cv::GaussianBlur(cells, cells, {}, blur_cells(0), blur_cells(1), cv::BORDER_CONSTANT);
  const cv::Vec2d& stretch = correction.stretch;
  const cv::Matx33d raw_from_true(1 / stretch[0], 0, map.mean.x - correction.mean.x / stretch[0], 0, 1 / stretch[1],
                                  map.mean.y - correction.mean.y / stretch[1], 0, 0, 1);
  return {cells, cv::Matx33d(1, 0, kMarginCells, 0, 1, kMarginCells, 0, 0, 1) * cell_from_slope * raw_from_true};
}

}  // namespace

cv::Size ScreenMap::grid_size(cv::Size screen_px) {
  const int long_side_px = std::max(screen_px.width, screen_px.height);
  const auto nodes = [&](int side_px) { return (side_px * kLongSideSteps + long_side_px - 1) / long_side_px + 1; };
  return {nodes(screen_px.width), nodes(screen_px.height)};
}

cv::Mat1f ScreenMap::mass() const {
  cv::Mat1f result = density * (step_px().x * step_px().y);
  for (cv::Mat1f edge : {result.row(0), result.row(result.rows - 1), result.col(0), result.col(result.cols - 1)})
    edge /= 2;
  return result;
}

cv::Point2d point_on_screen(const Rig& rig, const Observation& observation, Slope slope) {
  const cv::Vec3d point =
      rig.slope_from_screen(observation.view, observation.eyes_in_camera_mm).inv() * cv::Vec3d(slope.x, slope.y, 1);
  // A look along or away from the screen's plane never meets it; that counts as far out on the same side.
  const double farthest_mm = 10 * cv::norm(observation.eyes_in_camera_mm);
  return cv::Point2d(point[0], point[1]) / std::max(point[2], 1 / farthest_mm);
}

ScreenMap project_to_screen(const Rig& rig, const Observation& observation, const Correction& correction) {
  ScreenMap screen{.density = cv::Mat1f(ScreenMap::grid_size(rig.screen_px)),
                   .screen_px = rig.screen_px,
                   .point_px = point_on_screen(rig, observation, correction.mean)};
  const cv::Matx33d slope_from_screen = rig.slope_from_screen(observation.view, observation.eyes_in_camera_mm);
  const cv::Matx33d slope_from_node =
      slope_from_screen * cv::Matx33d::diag({screen.step_px().x, screen.step_px().y, 1});
  const auto [cells, cell_from_slope] = widened(observation.map, correction);
  cv::warpPerspective(cells, screen.density, cell_from_slope * slope_from_node, screen.density.size(),
                      cv::INTER_CUBIC | cv::WARP_INVERSE_MAP);

  const double body = (1 - kTailShare) * cv::determinant(cell_from_slope);
  const cv::Vec2d tail_variance = correction.variance * (kTailWidth * kTailWidth);
  const double tail = kTailShare / (2 * std::numbers::pi * std::sqrt(tail_variance[0] * tail_variance[1]));
  const double determinant = std::abs(cv::determinant(slope_from_screen));
  for (int y = 0; y < screen.density.rows; ++y) {
    for (int x = 0; x < screen.density.cols; ++x) {
      const cv::Vec3d ray = slope_from_node * cv::Vec3d(x, y, 1);
      const double nearness = ray[2] > 0 ? 1 / ray[2] : 0;
      const Slope miss = Slope(ray[0], ray[1]) * nearness - correction.mean;
      const double falloff = 1 + (miss.x * miss.x / tail_variance[0] + miss.y * miss.y / tail_variance[1]) / 4;
      const double per_slope = body * std::max(0.F, screen.density(y, x)) + tail / (falloff * falloff * falloff);
      screen.density(y, x) = static_cast<float>(per_slope * determinant * nearness * nearness * nearness);
    }
  }
  return screen;
}

}  // namespace gazemap
