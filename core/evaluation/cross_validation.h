#pragma once

#include "core/evaluation/trials.h"
#include "core/training/trainer.h"

namespace gazemap {

/// A recipe to train on each fold, a model to test as it is, or both: the model fine-tuned by the recipe.
struct Contender {
  std::string name;
  std::optional<Recipe> recipe;
  std::optional<Model> model;
};

struct EvaluationJob {
  std::vector<Contender> contenders;
  std::optional<int> folds;  ///< 7, or one per participant if they are fewer.
  Path models_folder;        ///< The folds' models stay here, so that a second run goes on where the first stopped.
  Hardware hardware;
  bool bfloat16 = false;
};

struct Evaluation {
  Json report;
  std::vector<std::vector<ExampleMap>> examples;  ///< For each contender, on the same samples.
};

/// Names what is being done, and how far it is. It may throw to stop.
using StepProgress = std::function<void(const std::string& step, int done, int total)>;

/// Subject-independent: each participant is tested by models that never saw them.
Evaluation evaluate(const Dataset& dataset, const EvaluationJob& job, const StepProgress& progress);

}  // namespace gazemap
