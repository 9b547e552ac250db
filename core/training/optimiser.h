#pragma once

#include "core/nets/torch_net.h"
#include "core/training/recipe.h"

namespace gazemap {

/// Adam, or Muon (Jordan et al. 2024) for hidden weight matrices and Adam for the rest. LibTorch has no Muon in C++.
class Optimiser {
 public:
  Optimiser(std::vector<TorchNet::Parameter> parameters, Recipe recipe, bool bfloat16);

  /// Applies and clears the gradients. Steps count from 0.
  void step(std::int64_t number, std::int64_t total);
  const std::vector<at::Tensor>& state() const { return moments_; }

 private:
  std::vector<TorchNet::Parameter> parameters_;
  Recipe recipe_;
  bool bfloat16_;
  std::vector<at::Tensor> moments_;  ///< The first and second of each parameter.
};

}  // namespace gazemap
