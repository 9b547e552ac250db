#pragma once

#include "core/nets/recipe.h"
#include "core/nets/torch_net.h"

namespace gazemap {

/// All that a training run needs in order to go on.
struct Checkpoint {
  Path file;
  Recipe recipe;
  std::int64_t samples;
  std::vector<at::Tensor> tensors;

  void save(int step) const;
  /// Fills the tensors, and returns the step to go on from: 0 if there is no file.
  int load() const;
};

}  // namespace gazemap
