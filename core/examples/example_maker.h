#pragma once

#include "core/dataset/samples.h"
#include "core/imaging/random.h"
#include "core/nets/example.h"
#include "core/nets/graph.h"
#include "core/nets/recipe.h"

namespace gazemap {

bool can_learn_from(const Graph& graph, const Sample& sample);

/// Crops with the errors that tracking makes. Augmenting adds mirror images, colour changes and obstacles.
Example make_example(const Graph& graph, FaceImage face, const Sample& sample, const Recipe& recipe, Random& random);

}  // namespace gazemap
