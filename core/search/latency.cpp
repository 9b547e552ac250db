#include "core/search/latency.h"

#include <numeric>

#include "core/inference/runner.h"
#include "core/nets/architectures.h"
#include "core/nets/litegaze.h"

namespace gazemap {
namespace {

/// A constant, and in millions: dense multiply-accumulates, depthwise ones, and values written.
std::array<double, 4> work_of(const Graph& graph) {
  std::array<double, 4> work{1};
  for (int i = 0; i < std::ssize(graph.layers()); ++i) {
    work.at(graph.layers()[i].op == Op::kDepthwise ? 2 : 1) += static_cast<double>(graph.flops(i)) / 1e6;
    work[3] += static_cast<double>(graph.shape(i).count()) / 1e6;
  }
  return work;
}

}  // namespace

double measure_latency_ms(const Graph& graph, Hardware hardware, int runs) {
  Model model{.graph = graph};
  for (int i = 0; i < std::ssize(graph.layers()); ++i) {
    // All different, or the runtime would let layers share them.
    const float value = 1e-5F * static_cast<float>(i);
    model.weights.push_back({std::vector(graph.weight_count(i), value), std::vector(graph.shape(i).channels, value)});
  }
  return 1000 * make_runner(model, gaze_output_name(graph), hardware.device, hardware.threads)->time_s(runs);
}

LatencyEstimate::LatencyEstimate(Hardware hardware) {
  // Small; large kernels; heavy at the start, where pictures are large; heavy at the end, where channels are many.
  constexpr std::array kProbes{"3333-3333-3333-3333-3333", "7373-7373-7373-7373-7373", "36363636-363636-3333-3333-3333",
                               "3333-3333-36363636-363636-3636"};
  std::vector<std::pair<std::array<double, 4>, double>> timings;
  for (const char* code : kProbes) {
    const Graph graph = sub_network(SubnetChoice::from_code(code).value_or(SubnetChoice())).graph;
    timings.emplace_back(work_of(graph), measure_latency_ms(graph, hardware));
  }
  // Least squares, a term at a time, so that noise cannot make any kind of work cost less than nothing.
  for (int round = 0; round < 2000; ++round) {
    for (size_t term = 0; term < ms_per_unit_.size(); ++term) {
      double slope = 0;
      double curvature = 0;
      for (const auto& [work, ms] : timings) {
        slope += work.at(term) * (ms - std::inner_product(work.begin(), work.end(), ms_per_unit_.begin(), 0.0));
        curvature += work.at(term) * work.at(term);
      }
      ms_per_unit_.at(term) = std::max(1e-4, ms_per_unit_.at(term) + slope / curvature);
    }
  }
}

double LatencyEstimate::operator()(const Graph& graph) const {
  const auto work = work_of(graph);
  return std::inner_product(work.begin(), work.end(), ms_per_unit_.begin(), 0.0);
}

}  // namespace gazemap
