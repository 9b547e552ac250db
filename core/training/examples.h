#pragma once

#include "core/base/random.h"
#include "core/dataset/samples.h"
#include "core/nets/graph.h"
#include "core/training/recipe.h"

namespace gazemap {

/// One sample as a network sees it, with the answer.
struct Example {
  std::vector<std::vector<float>> inputs;
  /// For a gaze network, the slopes of gaze and head. For the landmark network, its output with 0 or 1 as the logit.
  std::vector<float> truth;
};

bool is_landmark_network(const Graph& graph);
bool can_learn_from(const Graph& graph, const Sample& sample);

/// Crops with the errors that tracking makes. Augmenting adds mirror images, colour changes and obstacles.
Example make_example(const Graph& graph, const SampleSet& set, const Sample& sample, const Recipe& recipe,
                     Random& random);

}  // namespace gazemap
