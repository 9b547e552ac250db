#pragma once

#include "core/nets/example.h"
#include "core/nets/torch_net.h"

namespace gazemap {

/// Examples as tensors.
struct Batch {
  std::vector<at::Tensor> inputs;
  at::Tensor truth;  ///< A row per example.

  static Batch of(std::vector<Example> examples, const Graph& graph, at::Device device) {
    const auto stacked = [&](auto part) {
      std::vector<at::Tensor> rows;
      for (Example& example : examples) rows.push_back(at::from_blob(part(example).data(), std::ssize(part(example))));
      return at::stack(rows).to(device);
    };
    Batch batch{.truth = stacked([](Example& example) -> auto& { return example.truth; })};
    for (int i = 0; i < std::ssize(graph.inputs()); ++i) {
      const Shape& shape = graph.shape(i);
      const at::Tensor flat = stacked([i](Example& example) -> auto& { return example.inputs[i]; });
      batch.inputs.push_back(flat.view({std::ssize(examples) * shape.views, shape.channels, -1, shape.width}));
    }
    return batch;
  }
};

/// An ExampleSource whose examples come as tensors.
class BatchSource {
 public:
  virtual ~BatchSource() = default;

  virtual std::int64_t size() const = 0;
  virtual bool has_real_faces() const = 0;
  virtual Batch take(int epoch, std::int64_t first, int count, at::Device device) = 0;
};

}  // namespace gazemap
