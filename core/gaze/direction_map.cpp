#include "core/gaze/direction_map.h"

#include "core/base/error.h"
#include "core/nets/architectures.h"

namespace gazemap {
namespace {

cv::Mat1f softmax(const cv::Mat1f& logits) {
  constexpr double kLowestLogit = -40;  // Keeps denormal numbers, which are slow, out of the map.
  double peak = 0;
  cv::minMaxLoc(logits, nullptr, &peak);
  cv::Mat1f map;
  cv::exp(cv::max(logits - peak, kLowestLogit), map);
  return map / cv::sum(map)[0];
}

/// The map that the output "gaze" stands for.
cv::Mat1f gaussian_logits(const cv::Mat1f& gaze) {
  constexpr int kCells = 64;
  constexpr double kCell = 2 * kMapReach / kCells;
  const auto angle = [&](int axis) { return std::clamp<double>(gaze(gaze_output::kAngles + axis), -1, 1); };
  const cv::Vec2d mean(std::tan(angle(0)), std::tan(angle(1)) / std::cos(angle(0)));
  std::array<cv::Mat1f, 2> along{cv::Mat1f(1, kCells), cv::Mat1f(kCells, 1)};
  for (int axis = 0; axis < 2; ++axis) {
    const double spread_rad = gaze_output::kSpreadUnitRad * std::exp(gaze(gaze_output::kLogSpread + axis));
    const double spread = std::clamp(spread_rad * (1 + mean[axis] * mean[axis]), 0.6 * kCell, kMapReach);
    for (int cell = 0; cell < kCells; ++cell) {
      const double deviations = ((cell + 0.5) * kCell - kMapReach - mean[axis]) / spread;
      along.at(axis)(cell) = static_cast<float>(-deviations * deviations / 2);
    }
  }
  return cv::repeat(along[0], kCells, 1) + cv::repeat(along[1], 1, kCells);
}

}  // namespace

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

GazeNetwork::GazeNetwork(Model model, Device device, int threads)
    : runner_(make_runner(model, gaze_output_name(model.graph), device, threads)), model_(std::move(model)) {
  model_.weights = {};
  if (gaze_output_name(model_.graph) == "map") map_rows_ = model_.graph.shape(model_.graph.outputs().at("map")).height;
}

Observation GazeNetwork::observe(const Face& face) {
  // Averaging with the mirror image's answer cuts the error, and widens the map where the two disagree.
  const cv::Mat1f answers = runner_->run(face.image, true);
  if (!cv::checkRange(answers)) throw Error("the model gives answers that are not numbers");
  std::array<cv::Mat1f, 2> maps;
  for (int i = 0; i < 2; ++i) {
    maps.at(i) =
        softmax(map_rows_ > 0 ? cv::Mat1f(answers.row(i).reshape(1, map_rows_)) : gaussian_logits(answers.row(i)));
  }
  cv::flip(maps[1], maps[1], 1);
  return {.view = face.image.view(),
          .eyes_in_camera_mm = face.eyes_in_camera_mm(),
          .head = face.head,
          .map = DirectionMap::of(maps[0] + maps[1]),
          .pitch_offset = model_.pitch_offset};
}

}  // namespace gazemap
