#include "core/evaluation/trials.h"

#include <opencv2/imgproc.hpp>

#include "core/imaging/parallel.h"

namespace gazemap {
namespace {

struct Answer {
  Slope estimate, truth;
  ScreenMap map;
  cv::Point2d target_px;
};

Answer ask(GazeNetwork& network, const Path& dataset, const DatasetSample& sample) {
  static const Calibration nobody;
  Observation observation = network.observe({.image = sample.face(dataset)});
  observation.eyes_in_camera_mm = sample.eyes_in_camera_mm;
  if (!sample.real) observation.pitch_offset = 0;
  const Correction correction = nobody.correct(observation);
  const Slope truth = observation.slope_to(sample.look.target_in_camera_mm);
  // A corpus's screen may be tilted against its camera, so the target is where the true gaze meets ours.
  return {correction.mean, truth, project_to_screen(sample.look.rig, observation, correction),
          point_on_screen(sample.look.rig, observation, truth)};
}

void measure_regions(const Answer& answer, const Rig& rig, Trial& trial) {
  const ScreenMap& map = answer.map;
  const cv::Mat1f mass = map.mass();
  std::vector<std::pair<float, float>> nodes;  // Density and probability.
  for (int i = 0; i < mass.size().area(); ++i) nodes.emplace_back(map.density(i), mass(i));
  std::ranges::sort(nodes, std::greater());

  cv::Mat1f at_target;
  cv::getRectSubPix(map.density, {1, 1},
                    cv::Point2d(answer.target_px.x / map.step_px().x, answer.target_px.y / map.step_px().y), at_target);
  const double total = cv::sum(mass)[0];
  const double cm2_per_px2 = rig.screen_mm.area() / rig.screen_px.area() / 100;
  double share = 0;
  double area_cm2 = 0;
  size_t level = 0;
  for (const auto& [density, probability] : nodes) {
    if (density <= 0) break;
    share += probability / total;
    area_cm2 += probability / density * cm2_per_px2;
    if (density > at_target(0)) trial.share_needed = static_cast<float>(std::min(1.0, share));
    while (level < kShares.size() && share >= kShares.at(level))
      trial.areas_cm2.at(level++) = static_cast<float>(area_cm2);
  }
  if (!cv::Rect2d(-1, -1, rig.screen_px.width + 2, rig.screen_px.height + 2).contains(answer.target_px))
    trial.share_needed = 2;
}

Trial trial_of(const Answer& answer, const DatasetSample& sample) {
  const auto angles_deg = [](Slope slope) {
    return cv::Point2d(degrees(std::atan(slope.x)), degrees(std::atan(slope.y / std::hypot(1, slope.x))));
  };
  Trial trial{
      .sample = &sample,
      .error_deg = static_cast<float>(angle_between_deg(direction_of(answer.estimate), direction_of(answer.truth))),
      .miss_deg = angles_deg(answer.truth) - angles_deg(answer.estimate)};
  if (sample.look.rig.mirrored) trial.miss_deg.x *= -1;
  measure_regions(answer, sample.look.rig, trial);
  return trial;
}

}  // namespace

std::vector<Trial> run_trials(const Model& model, const Path& dataset, const std::vector<const DatasetSample*>& samples,
                              const Progress& progress) {
  constexpr size_t kPerTurn = 1024;
  std::vector<Trial> trials(samples.size());
  const int turns = static_cast<int>((samples.size() + kPerTurn - 1) / kPerTurn);
  const auto take_turn = [&](int turn) {
    GazeNetwork network(model, Device::kCpu, 1);
    for (size_t i = turn * kPerTurn; i < std::min(samples.size(), (turn + 1) * kPerTurn); ++i) {
      trials[i] = trial_of(ask(network, dataset, *samples[i]), *samples[i]);
    }
  };
  parallel_for(turns, take_turn, [&](int done, int /*total*/) {
    if (progress)
      progress(static_cast<int>(std::min(samples.size(), done * kPerTurn)), static_cast<int>(samples.size()));
  });
  return trials;
}

ExampleMap example_map(const Model& model, const Path& dataset, const DatasetSample& sample) {
  GazeNetwork network(model, Device::kCpu, 1);
  const Answer answer = ask(network, dataset, sample);
  return {GazeEstimate::of(answer.map), answer.target_px};
}

}  // namespace gazemap
