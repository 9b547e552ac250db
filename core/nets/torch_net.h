#pragma once

// Slow to compile: include it only where tensors are needed.
#include <ATen/ATen.h>
#include <ATen/core/grad_mode.h>

#include "core/nets/runner.h"

namespace gazemap {

/// kAuto prefers a GPU. Throws an Error if kCuda cannot be had.
at::Device torch_device(Device device);

/// A Graph in LibTorch.
class TorchNet {
 public:
  struct Options {
    bool batch_norm = false;  ///< After every hidden convolution and wide linear layer; weights() folds it away.
    bool dropout = false;
    bool bfloat16 = false;  ///< For arithmetic; the parameters stay single precision.
  };

  /// With random weights, from LibTorch's generator.
  TorchNet(Graph graph, Options options, at::Device device);
  TorchNet(const Model& model, at::Device device);

  /// The result of every layer.
  std::vector<at::Tensor> forward(const std::vector<at::Tensor>& inputs, bool training);

  struct Parameter {
    at::Tensor tensor;
    bool hidden_matrix;
  };
  std::vector<Parameter> parameters() const;
  /// Parameters and batch statistics: all that a checkpoint needs.
  std::vector<at::Tensor> state() const;
  std::vector<LayerWeights> weights() const;
  const Graph& graph() const { return graph_; }

 private:
  struct Tensors {
    at::Tensor weight, bias;
    at::Tensor gain, mean, variance;  ///< Defined under batch norm, which then owns the bias.
  };
  at::Tensor apply(int index, const std::vector<at::Tensor>& values, bool training) const;

  Graph graph_;
  Options options_;
  std::vector<Tensors> tensors_;
};

}  // namespace gazemap
