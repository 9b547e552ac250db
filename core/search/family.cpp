#include "core/search/family.h"

#include <ATen/Parallel.h>

#include <format>
#include <mutex>

#include "core/base/error.h"
#include "core/search/evolution.h"
#include "core/search/pictures.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace gazemap {

struct LiteGazeFamily::Weights {
  std::mutex mutex;
  std::optional<Supernet> supernet;
};

namespace {

/// Reading the file and measuring batch statistics each leave tens of megabytes in the heap.
void return_freed_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

Survey survey_of(const Path& supernet) {
  require_file(supernet);
  if (!std::filesystem::exists(Survey::file_for(supernet))) {
    throw Error(std::format("{}: has no survey yet; `gazemap survey` makes it", supernet.string()));
  }
  return Survey::load(Survey::file_for(supernet));
}

}  // namespace

const LiteGazeFamily& LiteGazeFamily::shipped() {
  static const LiteGazeFamily family(data_file("models/litegaze.supernet"));
  return family;
}

LiteGazeFamily::LiteGazeFamily(Path supernet)
    : file_(std::move(supernet)), survey_(survey_of(file_)), weights_(std::make_shared<Weights>()) {}

SubnetChoice LiteGazeFamily::search(Budget budget, Hardware hardware) const {
  at::set_num_threads(1);  // The predictor is too small to share out.
  if (budget.unit == Budget::Unit::kMilliseconds) return search_by_time(budget.most, hardware);
  const auto flops = [](const Graph& graph) { return static_cast<double>(graph.flops()); };
  const double least = flops(sub_network(SubnetChoice::smallest()).graph);
  const double most = flops(sub_network(SubnetChoice::largest()).graph);
  if (budget.most < least) {
    throw Error(std::format("no network is that small; budgets run from {} to {} FLOPS",
                            flops_text(std::ceil(least / 1e4) * 1e4), flops_text(most)));
  }
  return budget.most >= most ? SubnetChoice::largest() : evolutionary_search(survey_.predictor, {flops, budget.most});
}

SubnetChoice LiteGazeFamily::search_by_time(double most_ms, Hardware hardware) const {
  const LatencyEstimate estimate(hardware);
  const double least_ms = estimate(sub_network(SubnetChoice::smallest()).graph);
  const double largest_ms = estimate(sub_network(SubnetChoice::largest()).graph);
  if (most_ms < least_ms) {
    throw Error(std::format("no network is that fast on this machine; budgets run from {:.1f}ms to {:.1f}ms",
                            std::ceil(10 * least_ms) / 10, largest_ms));
  }
  if (most_ms > 1.5 * largest_ms) return SubnetChoice::largest();
  const auto within = [&](double ms) {
    return ms >= largest_ms ? SubnetChoice::largest()
                            : evolutionary_search(survey_.predictor, {estimate, std::max(ms, least_ms)});
  };
  // The estimate is off by a factor that a timing of the first find shows.
  SubnetChoice first = within(most_ms);
  const Graph graph = sub_network(first).graph;
  const double measured_ms = measure_latency_ms(graph, hardware);
  if (measured_ms <= most_ms && (measured_ms >= 0.85 * most_ms || first == SubnetChoice::largest())) return first;
  return within(0.98 * most_ms * estimate(graph) / measured_ms);
}

SubnetChoice LiteGazeFamily::choose(const std::string& text, Hardware hardware) const {
  for (const Survey::Named& named : survey_.named) {
    if (named.name == text || named.name == "litegaze-" + text) return named.found.choice;
  }
  const auto coded = SubnetChoice::from_code(text);
  return coded ? *coded : search(Budget::parse(text), hardware);
}

Model LiteGazeFamily::extract(const SubnetChoice& choice, int threads) const {
  const std::scoped_lock lock(weights_->mutex);
  at::set_num_threads(threads);
  if (!weights_->supernet) {
    Supernet loaded = Supernet::load(file_, false, at::kCPU);
    if (fingerprint_of(loaded) != survey_.fingerprint) {
      throw Error(std::format("{}: its survey is of other weights; `gazemap survey` makes a new one", file_.string()));
    }
    weights_->supernet = std::move(loaded);
  }
  return_freed_memory();
  Model model = weights_->supernet->extract(choice, picture_batch(survey_.pictures));
  return_freed_memory();
  return model;
}

}  // namespace gazemap
