#pragma once

#include <string>

#include "core/base/document.h"

namespace gazemap {

/// How to train. models/recipes/ holds examples; docs/training.md explains each field.
struct Recipe {
  std::string description;
  std::string architecture;
  double epochs = 10;
  int batch = 64;
  std::string optimiser = "muon";
  double learning_rate = 0.003;
  bool anneal = true;
  double weight_decay = 0.05;
  bool batch_norm = true;
  bool dropout = false;
  bool augment = true;
  double jitter = 0.012;
  double mask_deg = 2;
  double mean_weight = 0;
  std::uint64_t seed = 1;

  /// A shipped recipe by name, or a JSON file.
  static Recipe find(const std::string& name_or_file);
  Json as_json() const;
};

}  // namespace gazemap
