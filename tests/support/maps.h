#pragma once

#include "core/gaze/screen_map.h"

namespace gazemap::test {

/// A head half a metre before the camera, whose map is a Gaussian.
inline Observation gaussian_observation(Slope mean, double deviation) {
  DirectionMap map{.probability = cv::Mat1f(64, 64)};
  const cv::Matx33d slope_from_cell = map.cell_from_slope().inv();
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      const Slope miss = transformed(slope_from_cell, cv::Point(x, y)) - mean;
      map.probability(y, x) =
          static_cast<float>(std::exp(std::max(-40.0, -miss.dot(miss) / (2 * deviation * deviation))));
    }
  }
  return {
      .view = {cv::Matx33d::eye(), 0.126}, .eyes_in_camera_mm = {0, 0, 500}, .map = DirectionMap::of(map.probability)};
}

/// A sum of Gaussians on the default screen.
inline ScreenMap gaussian_screen(const std::vector<cv::Point2d>& centres_px, double deviation_px) {
  ScreenMap map{.density = cv::Mat1f(51, 81, 0.F), .screen_px = {1680, 1050}, .point_px = centres_px.at(0)};
  for (int y = 0; y < 51; ++y) {
    for (int x = 0; x < 81; ++x) {
      for (const cv::Point2d centre : centres_px) {
        map.density(y, x) +=
            static_cast<float>(std::exp(-std::pow(cv::norm(cv::Point2d(x, y) * 21 - centre) / deviation_px, 2) / 2));
      }
    }
  }
  return map;
}

}  // namespace gazemap::test
