#pragma once

#include "core/base/files.h"
#include "core/nets/graph.h"

namespace gazemap {

struct LayerWeights {
  std::vector<float> weight, bias;
};

/// A trained network. Its file holds the graph and half-precision numbers, and no code.
struct Model {
  std::string name;
  std::string description;
  Graph graph;
  std::vector<LayerWeights> weights;  ///< One per layer.

  static Model load(const Path& file);
  void save(const Path& file) const;
};

inline const std::string kDefaultModel = "heatmap-plus";

/// The gaze models that ship, the default first.
std::vector<std::string> shipped_models();

/// A shipped gaze model by name, or any by its file.
Model find_model(const std::string& name_or_file);

}  // namespace gazemap
