#pragma once

#include <chrono>
#include <functional>

#include "core/dataset/samples.h"
#include "core/nets/runner.h"
#include "core/training/recipe.h"

namespace gazemap {

struct TrainingJob {
  Recipe recipe;
  std::vector<SampleSet> data;
  Path output;  ///< The model. While training runs, a checkpoint lies beside it.
  Device device = Device::kAuto;
  int threads = 1;
  bool bfloat16 = false;
  std::chrono::seconds checkpoint_interval{30};

  Path checkpoint() const { return Path(output) += ".checkpoint"; }
};

struct TrainingProgress {
  int images_done = 0, images_total = 0;
  double loss = 0, error = 0;  ///< Running means over training batches.
};

struct TrainingResult {
  bool finished = false;
  int held_out_count = 0;
  double held_out_error = 0;
  std::string error_unit;
};

/// Trains, or continues from the job's checkpoint, to the same weights either way.
/// When `report` returns false, it writes a checkpoint and stops.
TrainingResult train(const TrainingJob& job, const std::function<bool(const TrainingProgress&)>& report);

}  // namespace gazemap
