#pragma once

#include "core/nets/recipe.h"
#include "core/nets/torch_net.h"

namespace gazemap {

/// The paper's loss: cross entropy between a Gaussian around the true slope and the map under the same Gaussian mask.
at::Tensor masked_cross_entropy(const at::Tensor& logits, const at::Tensor& slopes, double mask_deg);

at::Tensor mean_slopes(const at::Tensor& logits);

/// How far the output "gaze" is from the truth, as a row of yaw and pitch per example.
at::Tensor angle_misses(const at::Tensor& gaze, const at::Tensor& truth);

struct Score {
  at::Tensor loss;
  /// Per example: degrees of gaze, or for landmarks the eye centres' error in percent of the eye gap.
  at::Tensor errors;
};

/// `truth` has a row per Example.
Score score(const std::map<std::string, at::Tensor>& outputs, const at::Tensor& truth, const Recipe& recipe);

}  // namespace gazemap
