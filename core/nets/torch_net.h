#pragma once

// Slow to compile: include it only where tensors are needed.
#include <ATen/ATen.h>
#include <ATen/core/grad_mode.h>

#include "core/nets/device.h"
#include "core/nets/model.h"

namespace gazemap {

at::Device torch_device(Device wanted);

std::vector<float> to_vector(const at::Tensor& tensor);

/// The view of a tensor that starts at its first element and has these sizes.
at::Tensor corner(const at::Tensor& tensor, at::IntArrayRef sizes);

/// A Graph in LibTorch.
class TorchNet {
 public:
  struct Options {
    bool batch_norm = false;  ///< After every hidden layer that is not plain; weights() folds it away.
    bool dropout = false;
    bool bfloat16 = false;  ///< For arithmetic; the parameters stay single precision.
  };
  enum class Mode : std::uint8_t {
    kInfer,
    kTrain,
    kMeasure  ///< Takes this batch's statistics as the batch norms' own.
  };
  struct Tensors {
    at::Tensor weight, bias;
    at::Tensor gain, mean, variance;  ///< Defined under batch norm, which then owns the bias.
    /// For a weight whose kernel is larger than the layer's: each takes off one ring, and mixes what is left.
    std::vector<at::Tensor> transforms;
  };
  struct Parameter {
    at::Tensor tensor;
    bool hidden_matrix;
  };

  /// With random weights, from LibTorch's generator.
  TorchNet(Graph graph, Options options, at::Device device);
  TorchNet(const Model& model, Options options, at::Device device);
  TorchNet(Graph graph, Options options, std::vector<Tensors> tensors);

  /// The graph's outputs.
  std::map<std::string, at::Tensor> forward(const std::vector<at::Tensor>& inputs, Mode mode) const;

  std::vector<Parameter> parameters() const;
  /// Parameters and batch statistics: all that a checkpoint needs.
  std::vector<at::Tensor> state() const;
  std::vector<LayerWeights> weights() const;
  const Graph& graph() const { return graph_; }
  std::vector<Tensors>& tensors() { return tensors_; }
  const std::vector<Tensors>& tensors() const { return tensors_; }

 private:
  at::Tensor apply(int index, const std::vector<at::Tensor>& from, Mode mode) const;
  at::Tensor apply_weights(int index, const at::Tensor& x, Mode mode) const;

  Graph graph_;
  Options options_;
  std::vector<bool> final_;  ///< The layers with weights after which there are no more.
  std::vector<Tensors> tensors_;
};

}  // namespace gazemap
