#pragma once

#include <optional>
#include <random>

#include "core/nets/graph.h"

namespace gazemap {

/// The options to draw from. The defaults are LiteGaze's whole search space (Guo et al. 2023).
struct SearchSpace {
  std::vector<int> kernels{3, 5, 7}, depths{2, 3, 4}, expansions{3, 4, 6};
};

/// One network of that space: five stages of up to four inverted residual blocks.
struct SubnetChoice {
  static constexpr int kStages = 5;
  static constexpr int kMaxDepth = 4;
  struct Block {
    int kernel, expansion;
    auto operator<=>(const Block&) const = default;
  };
  std::array<std::vector<Block>, kStages> stages;

  static SubnetChoice smallest();
  static SubnetChoice largest();
  /// A `lean` of 0 takes the first of each list of options, and 1 the last. Equal odds would give only middling sizes.
  static SubnetChoice random(const SearchSpace& space, double lean, std::mt19937_64& engine);
  /// Each block's kernel and expansion, with stages between dashes: 3333-5433-333376-...
  std::string code() const;
  static std::optional<SubnetChoice> from_code(const std::string& code);
  /// Nothing for a network from outside the space.
  static std::optional<SubnetChoice> of(const Graph& graph);
  std::string description() const { return "LiteGaze " + code(); }

  auto operator<=>(const SubnetChoice&) const = default;
};

struct SubNetwork {
  /// Where a block's weights are. Without squeeze-and-excite, `squeeze` and `excite` are 0.
  struct BlockLayers {
    int expand, depthwise, squeeze, excite, project;
  };
  Graph graph;
  std::vector<int> counterparts;  ///< For each layer, the number of its counterpart in the largest network.
  std::vector<BlockLayers> blocks;
};

SubNetwork sub_network(const SubnetChoice& choice);

}  // namespace gazemap
