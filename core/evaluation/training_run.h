#pragma once

#include "core/examples/sample_source.h"
#include "core/training/held_out.h"
#include "core/training/trainer.h"

namespace gazemap {

/// Any mix of datasets and folders of rendered samples.
struct TrainingData {
  std::vector<SampleSet> sets;
  std::string held_out_kind;  ///< "people" or "clicks".

  static TrainingData load(const std::vector<Path>& folders);

  /// Beside rendered samples, real ones are repeated until they make a quarter.
  std::vector<SampleRef> to_learn_from() const;
  /// Only the real ones, if there are any.
  std::vector<SampleRef> held_out() const;
};

struct TrainingOutcome {
  bool finished = false;
  std::optional<HeldOutError> before;  ///< Of the model that was fine-tuned.
  HeldOutError after;                  ///< With a count of 0 for a supernet, whose errors a survey measures.
};

/// Trains, measures on what was held out, and fixes the spread if the recipe asks for it.
TrainingOutcome train_on(const TrainingJob& job, const TrainingData& data,
                         const std::function<bool(const TrainingProgress&)>& report);

}  // namespace gazemap
