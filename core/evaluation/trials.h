#pragma once

#include "core/dataset/dataset.h"
#include "core/gaze/tracker.h"
#include "core/imaging/parallel.h"

namespace gazemap {

/// The shares of probability at which regions are compared with the truth.
constexpr std::array<double, 13> kShares{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.99};

/// One model's answer for one sample, uncalibrated and unsmoothed, as tracking would give it.
struct Trial {
  const DatasetSample* sample = nullptr;
  float error_deg = 0;
  cv::Point2f miss_deg;  ///< To the participant's right, and up.
  /// The share of the smallest region that holds the target; above 1 for a target beside the screen.
  float share_needed = 0;
  std::array<float, kShares.size()> areas_cm2{};
};

/// On OpenCV's threads.
std::vector<Trial> run_trials(const Model& model, const Path& dataset, const std::vector<const DatasetSample*>& samples,
                              const Progress& progress);

struct ExampleMap {
  GazeEstimate gaze;
  cv::Point2d target_px;
};

ExampleMap example_map(const Model& model, const Path& dataset, const DatasetSample& sample);

}  // namespace gazemap
