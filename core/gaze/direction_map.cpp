#include "core/gaze/direction_map.h"

#include "core/nets/architectures.h"

namespace gazemap {

DirectionMap DirectionMap::of(const cv::Mat1f& weights) {
  DirectionMap map{.probability = weights / cv::sum(weights)[0]};
  const cv::Matx33d slope_from_cell = map.cell_from_slope().inv();
  for (int axis = 0; axis < 2; ++axis) {
    cv::Mat1f marginal;
    cv::reduce(map.probability, marginal, axis, cv::REDUCE_SUM);
    double mean = 0;
    double square = 0;
    for (int cell = 0; cell < marginal.size().area(); ++cell) {
      const double slope = slope_from_cell(axis, axis) * cell + slope_from_cell(axis, 2);
      mean += marginal(cell) * slope;
      square += marginal(cell) * slope * slope;
    }
    (axis == 0 ? map.mean.x : map.mean.y) = mean;
    map.variance[axis] = std::max(0.0, square - mean * mean);
  }
  return map;
}

cv::Matx33d DirectionMap::cell_from_slope() const {
  const cv::Size2d size = probability.size();
  return {size.width / (2 * kMapReach),
          0,
          (size.width - 1) / 2,
          0,
          size.height / (2 * kMapReach),
          (size.height - 1) / 2,
          0,
          0,
          1};
}

GazeNetwork::GazeNetwork(const Model& model, Device device, int threads)
    : runner_(make_runner(model, "map", device, threads)),
      map_rows_(model.graph.shape(model.graph.outputs().at("map")).height) {}

Observation GazeNetwork::observe(const Face& face) {
  constexpr double kLowestLogit = -40;  // Keeps denormal numbers, which are slow, out of the map.
  // Averaging with the mirror image's answer cuts the error, and widens the map where the two disagree.
  const cv::Mat1f logits = runner_->run(face.image, true);
  std::array<cv::Mat1f, 2> maps;
  for (int i = 0; i < 2; ++i) {
    double peak = 0;
    cv::minMaxLoc(logits.row(i), nullptr, &peak);
    cv::exp(cv::max(logits.row(i).reshape(1, map_rows_) - peak, kLowestLogit), maps.at(i));
    maps.at(i) /= cv::sum(maps.at(i))[0];
  }
  cv::flip(maps[1], maps[1], 1);
  return {.view = face.image.view(),
          .eyes_in_camera_mm = face.eyes_in_camera_mm(),
          .head = face.head,
          .map = DirectionMap::of(maps[0] + maps[1])};
}

}  // namespace gazemap
