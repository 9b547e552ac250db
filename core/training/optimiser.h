#pragma once

#include "core/nets/recipe.h"
#include "core/nets/torch_net.h"

namespace gazemap {

/// Adam, or Muon (Jordan et al. 2024) for hidden weight matrices and Adam for the rest. LibTorch has no Muon in C++.
class Optimiser {
 public:
  Optimiser(const std::vector<TorchNet::Parameter>& parameters, Recipe recipe, bool bfloat16);

  /// Applies and clears the gradients of some parameters, or of corners of them. Steps count from 0.
  void step(const std::vector<TorchNet::Parameter>& used, std::int64_t number, std::int64_t total);
  const std::vector<at::Tensor>& state() const { return moments_; }

 private:
  Recipe recipe_;
  bool bfloat16_;
  std::vector<at::Tensor> moments_;        ///< The first and second of each parameter.
  std::map<const void*, size_t> numbers_;  ///< A corner starts at the same address as its parameter.
};

}  // namespace gazemap
