#pragma once

#include <functional>

#include "core/search/predictor.h"

namespace gazemap {

/// A limit on a cost that grows with the network, between the smallest network's cost and the largest's.
struct CostLimit {
  std::function<double(const Graph&)> cost;
  double most = 0;
};

// Both give the network with the lowest predicted error among those that use 90% to 100% of the limit. They ask the
// predictor equally often, and the same limit always gives the same network.
SubnetChoice evolutionary_search(const Predictor& predictor, const CostLimit& limit);
SubnetChoice random_search(const Predictor& predictor, const CostLimit& limit);

}  // namespace gazemap
