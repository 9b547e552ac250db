#pragma once

#include <optional>

#include "core/base/document.h"
#include "core/nets/graph.h"

namespace gazemap {

struct LayerWeights {
  std::vector<float> weight, bias;
  std::optional<std::array<float, 2>> range;  ///< Of the layer's values, if a CPU is to hold them in 8 bits.
};

/// Networks that learnt only from renders read real faces as looking this much too high, in slope.
constexpr double kRenderedPitchOffset = 0.06;

/// A trained network. Its file holds the graph and half-precision numbers, and no code.
struct Model {
  std::string name;
  std::string description;
  Graph graph;
  std::vector<LayerWeights> weights;  ///< One per layer.
  double pitch_offset = 0;            ///< The slope to add for a real face, downwards.

  static Model load(const Path& file);
  void save(const Path& file) const;
  static Model parse(const Json& json);
  Json as_json() const;
};

/// Half precision, as files hold weights. Reading throws an Error unless there are `count` finite numbers.
Bytes to_halves(const std::vector<float>& values);
std::vector<float> from_halves(const Bytes& bytes, std::int64_t count);

}  // namespace gazemap
