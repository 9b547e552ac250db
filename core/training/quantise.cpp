#include "core/training/quantise.h"

#include "core/base/error.h"
#include "core/training/batch.h"

namespace gazemap {

Model quantised(Model model, ExampleSource& examples) {
  constexpr std::int64_t kExamples = 256;
  if (examples.size() == 0) throw Error("the data has no samples to measure the layers on");
  const Graph& graph = model.graph;
  Model probe = model;
  std::vector<int> hidden;
  for (int i = 0; i < std::ssize(graph.layers()) && graph.layers()[i].op != Op::kUnflatten; ++i) {
    const bool is_output = std::ranges::any_of(graph.outputs(), [&](const auto& output) { return output.second == i; });
    if (!is_output && graph.shape(i).views == 1) probe.graph.output(std::to_string(hidden.emplace_back(i)), i);
  }
  const at::NoGradGuard no_gradients;
  const Batch batch =
      Batch::of(examples.take(0, 0, static_cast<int>(std::min(kExamples, examples.size()))), graph, at::kCPU);
  const auto values = TorchNet(probe, {}, at::kCPU).forward(batch.inputs, TorchNet::Mode::kInfer);
  for (const int i : hidden) {
    // Wide enough for nine examples in ten: clipping rare values costs less than coarse steps, which add jitter.
    const at::Tensor seen = values.at(std::to_string(i)).flatten(1);
    model.weights[i].range = {std::min(0.F, seen.amin(1).quantile(0.1).item<float>()),
                              std::max(1e-3F, seen.amax(1).quantile(0.9).item<float>())};
  }
  return model;
}

}  // namespace gazemap
