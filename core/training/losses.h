#pragma once

#include "core/nets/torch_net.h"
#include "core/training/recipe.h"

namespace gazemap {

/// The paper's loss: cross entropy between a Gaussian around the true slope and the map under the same Gaussian mask.
at::Tensor masked_cross_entropy(const at::Tensor& logits, const at::Tensor& slopes, double mask_deg);

at::Tensor mean_slopes(const at::Tensor& logits);

struct Score {
  at::Tensor loss;
  /// Per example: degrees of gaze, or for landmarks the eye centres' error in percent of the eye gap.
  at::Tensor errors;
};

/// `values` are TorchNet::forward's, and `truth` has a row per Example.
Score score(const Graph& graph, const std::vector<at::Tensor>& values, const at::Tensor& truth, const Recipe& recipe);

}  // namespace gazemap
