#pragma once

#include <optional>
#include <string>

#include "core/base/document.h"

namespace gazemap {

/// How to train. models/recipes/ holds examples; docs/training.md explains each field.
struct Recipe {
  std::string description;
  std::string architecture;
  double epochs = 10;
  int least_images = 0;
  int batch = 64;
  std::string optimiser = "muon";
  double learning_rate = 0.003;
  bool anneal = true;
  double weight_decay = 0.05;
  bool batch_norm = true;
  bool dropout = false;
  bool augment = true;
  double obstacles = 0.15;
  double fading = 0;
  double jitter = 0.012;
  double mask_deg = 2;
  double mean_weight = 0;
  bool fixed_spread = false;
  std::uint64_t seed = 1;

  // For the architecture "litegaze": what each step draws its sub-network from, and how much of the crop it sees.
  std::vector<int> kernels{3, 5, 7}, depths{2, 3, 4}, expansions{3, 4, 6};
  int rows = 0;

  /// A shipped recipe by name, or a JSON file.
  static Recipe find(const std::string& name_or_file);
  /// Throws an Error that names the field at fault.
  static Recipe parse(const Json& json);
  Json as_json() const;
  /// Exactly that many, if any are given.
  Recipe with_epochs(std::optional<double> count) const;
};

}  // namespace gazemap
