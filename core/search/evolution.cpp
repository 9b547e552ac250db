#include "core/search/evolution.h"

#include <algorithm>
#include <set>

namespace gazemap {
namespace {

constexpr int kGenerations = 16;
constexpr int kChildren = 64;
constexpr size_t kParents = 16;
constexpr double kLeastShare = 0.9;

/// Makes networks that fit a limit.
class Breeder {
 public:
  explicit Breeder(const CostLimit& limit) : limit_(limit) {}

  SubnetChoice random() {
    const SubnetChoice choice = SubnetChoice::random({}, lean_, engine_);
    // The lean drifts to where most draws nearly fit.
    const double step = std::max(0.02, 0.5 / ++draws_);
    lean_ = std::clamp(lean_ + (misfit(choice) > 0 ? -step : step), 0.0, 1.0);
    return fitted(choice);
  }

  /// A mutation of one parent, or a crossing of two.
  SubnetChoice child(const std::vector<SubnetChoice>& parents) {
    SubnetChoice choice = parents[below(parents.size())];
    if (below(2) == 0) return fitted(mutated(mutated(choice)));
    const SubnetChoice& other = parents[below(parents.size())];
    for (size_t stage = 0; stage < choice.stages.size(); ++stage) {
      if (below(2) == 0) choice.stages.at(stage) = other.stages.at(stage);
    }
    return fitted(choice);
  }

  /// Above 0 for a network that costs too much, below for one that costs too little.
  double misfit(const SubnetChoice& choice) const {
    const double cost = limit_.cost(sub_network(choice).graph);
    return cost - std::clamp(cost, kLeastShare * limit_.most, limit_.most);
  }

 private:
  size_t below(size_t count) { return engine_() % count; }

  SubnetChoice mutated(SubnetChoice choice) {
    const SearchSpace space;
    const auto any = [&](const std::vector<int>& options) { return options[below(options.size())]; };
    auto& blocks = choice.stages.at(below(choice.stages.size()));
    const size_t what = below(5);
    if (what == 0) {
      blocks.resize(any(space.depths), {.kernel = any(space.kernels), .expansion = any(space.expansions)});
    } else if (what <= 2) {
      blocks[below(blocks.size())].kernel = any(space.kernels);
    } else {
      blocks[below(blocks.size())].expansion = any(space.expansions);
    }
    return choice;
  }

  SubnetChoice fitted(SubnetChoice choice) {
    constexpr int kMostTries = 400;
    double distance = std::abs(misfit(choice));
    for (int tries = 0; distance > 0; ++tries) {
      if (tries == kMostTries) return SubnetChoice::smallest();
      const SubnetChoice changed = mutated(choice);
      if (const double nearer = changed == choice ? distance : std::abs(misfit(changed)); nearer < distance) {
        choice = changed;
        distance = nearer;
      }
    }
    return choice;
  }

  const CostLimit& limit_;
  std::mt19937_64 engine_{1};
  double lean_ = 0.5;
  int draws_ = 0;
};

SubnetChoice search(const Predictor& predictor, const CostLimit& limit, bool evolve) {
  Breeder breeder(limit);
  std::set<std::pair<double, SubnetChoice>> ranking;
  std::vector<SubnetChoice> parents;
  for (int generation = 0; generation < kGenerations; ++generation) {
    std::vector<SubnetChoice> children(kChildren);
    std::ranges::generate(children,
                          [&] { return evolve && generation > 0 ? breeder.child(parents) : breeder.random(); });
    const std::vector<double> errors_deg = predictor.errors_deg(children);
    for (size_t i = 0; i < children.size(); ++i) {
      if (breeder.misfit(children[i]) == 0) ranking.emplace(errors_deg[i], children[i]);
    }
    if (ranking.empty()) return SubnetChoice::smallest();
    parents.clear();
    for (auto best = ranking.begin(); best != ranking.end() && parents.size() < kParents; ++best) {
      parents.push_back(best->second);
    }
  }
  return parents.front();
}

}  // namespace

SubnetChoice evolutionary_search(const Predictor& predictor, const CostLimit& limit) {
  return search(predictor, limit, true);
}
SubnetChoice random_search(const Predictor& predictor, const CostLimit& limit) {
  return search(predictor, limit, false);
}

}  // namespace gazemap
