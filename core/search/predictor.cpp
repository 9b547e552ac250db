#include "core/search/predictor.h"

#include "core/base/error.h"
#include "core/training/optimiser.h"

namespace gazemap {
namespace {

constexpr int kOptions = 3;
constexpr int kPerStage = kOptions * (1 + 2 * SubnetChoice::kMaxDepth);
constexpr int kInputs = SubnetChoice::kStages * kPerStage;

Graph predictor_graph() {
  Graph graph;
  const int choice = graph.join({graph.input({.views = {{.size_px = {kInputs, 1}, .eye_gap_px = 1}}})});
  graph.output("error", graph.linear(graph.linear(graph.linear(choice, 256), 256), 1, Activation::kNone));
  return graph;
}

at::Tensor one_hot(std::span<const SubnetChoice> choices) {
  const SearchSpace space;
  std::vector<float> inputs(choices.size() * kInputs);
  auto stage = inputs.begin();
  for (const SubnetChoice& choice : choices) {
    for (const auto& blocks : choice.stages) {
      auto next = stage;
      const auto mark = [&](const std::vector<int>& options, int value) {
        next[std::ranges::find(options, value) - options.begin()] = 1;
        next += kOptions;
      };
      mark(space.depths, static_cast<int>(blocks.size()));
      for (const auto& [kernel, expansion] : blocks) {
        mark(space.kernels, kernel);
        mark(space.expansions, expansion);
      }
      stage += kPerStage;
    }
  }
  return at::from_blob(inputs.data(), {std::ssize(choices), kInputs}).clone();
}

}  // namespace

Predictor::Predictor(Model model) : model_(std::move(model)) {
  const Graph& graph = model_.graph;
  if (graph.inputs().size() != 1 || graph.shape(0) != predictor_graph().shape(0) ||
      graph.outputs() != predictor_graph().outputs() || graph.flops() != predictor_graph().flops()) {
    throw Error("its predictor has the wrong layers");
  }
}

Predictor Predictor::fit(std::span<const MeasuredSubnet> measured) {
  constexpr int kSteps = 300;
  std::vector<SubnetChoice> choices;
  std::vector<float> errors;
  for (const auto& [choice, error_deg] : measured) {
    choices.push_back(choice);
    errors.push_back(static_cast<float>(error_deg));
  }
  const at::Tensor inputs = one_hot(choices);
  const at::Tensor truth = at::tensor(errors).unsqueeze(1);
  const auto mean = truth.mean().item<float>();
  const float deviation = truth.std().item<float>() + 1e-6F;

  at::manual_seed(1);
  const TorchNet net(predictor_graph(), {}, at::kCPU);
  // There are far more weights than measurements: strong decay keeps the fit close to a sum of the choices' effects.
  Optimiser optimiser(net.parameters(), {.optimiser = "adam", .learning_rate = 0.004, .weight_decay = 12}, false);
  for (int step = 0; step < kSteps; ++step) {
    at::mse_loss(net.forward({inputs}, TorchNet::Mode::kTrain).at("error"), (truth - mean) / deviation).backward();
    optimiser.step(net.parameters(), step, kSteps);
  }
  Model model{.graph = net.graph(), .weights = net.weights()};
  for (float& weight : model.weights.back().weight) weight *= deviation;
  model.weights.back().bias[0] = model.weights.back().bias[0] * deviation + mean;
  return Predictor(Model::parse(model.as_json()));  // Rounded as its file will be.
}

std::vector<double> Predictor::errors_deg(std::span<const SubnetChoice> choices) const {
  const at::NoGradGuard no_gradients;
  const TorchNet net(model_, {}, at::kCPU);
  const auto errors = to_vector(net.forward({one_hot(choices)}, TorchNet::Mode::kInfer).at("error"));
  return {errors.begin(), errors.end()};
}

}  // namespace gazemap
