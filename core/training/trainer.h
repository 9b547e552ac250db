#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "core/nets/device.h"
#include "core/nets/example.h"
#include "core/nets/model.h"
#include "core/nets/recipe.h"

namespace gazemap {

class BatchSource;

struct TrainingJob {
  Recipe recipe;
  std::optional<Model> from_model;  ///< To fine-tune, in place of the recipe's architecture.
  Path from_supernet;               ///< The stage before, for the architecture "litegaze".
  Path output;                      ///< While training runs, a checkpoint lies beside it.
  Device device = Device::kAuto;
  int threads = 1;
  bool bfloat16 = false;
  std::chrono::seconds checkpoint_interval{30};

  Path checkpoint() const { return Path(output) += ".checkpoint"; }
  bool trains_supernet() const { return !from_model && recipe.architecture == "litegaze"; }
  Graph graph() const;
};

struct TrainingProgress {
  std::int64_t images_done = 0, images_total = 0;
  double loss = 0, error = 0;  ///< Running means over training batches.
};

/// For a process that only trains: every step frees and asks again for the same large tensors, and handing them back
/// to the system is slow.
void keep_freed_memory();

/// Trains, or continues from the job's checkpoint, to the same weights either way. Each of Ranks::world() takes a
/// share of every batch. When `report` returns false, it writes a checkpoint and returns false.
bool train(const TrainingJob& job, ExampleSource& examples, const std::function<bool(const TrainingProgress&)>& report);
bool train(const TrainingJob& job, BatchSource& examples, const std::function<bool(const TrainingProgress&)>& report);

}  // namespace gazemap
