#include "core/nets/torch_net.h"

#include <torch/csrc/autograd/generated/variable_factories.h>
#include <torch/cuda.h>

#include "core/base/error.h"
#include "core/nets/fused_conv.h"

namespace gazemap {
namespace {

constexpr double kNormEpsilon = 1e-5;
constexpr double kNormMomentum = 0.03;

at::Tensor channels_last(const at::Tensor& tensor) {
  return tensor.dim() == 4 ? tensor.contiguous(at::MemoryFormat::ChannelsLast) : tensor;
}

std::vector<bool> final_layers(const Graph& graph) {
  std::vector<bool> final(graph.layers().size(), true);
  for (int i = static_cast<int>(final.size()) - 1; i >= 0; --i) {
    if (final[i] && graph.weight_count(i) == 0) continue;
    for (const int source : graph.layers()[i].from) final[source] = false;
  }
  return final;
}

bool is_residual(const Graph& graph, int index) {
  return std::ranges::any_of(graph.layers(),
                             [&](const Layer& layer) { return layer.op == Op::kAdd && layer.from[0] == index; });
}

at::Tensor kernel_of(const TorchNet::Tensors& layer) {
  at::Tensor kernel = layer.weight;
  for (const at::Tensor& transform : layer.transforms) {
    const at::Tensor centre = kernel.slice(2, 1, -1).slice(3, 1, -1);
    kernel = at::linear(centre.flatten(1), transform).view(centre.sizes());
  }
  return kernel;
}

/// In place: a second copy of the widest layer's batch would be the peak of a tracker's memory.
at::Tensor measure_and_normalise(const at::Tensor& y, const TorchNet::Tensors& layer) {
  at::batch_norm_update_stats(y, layer.mean, layer.variance, 1);
  const at::Tensor scale = layer.gain / (layer.variance + kNormEpsilon).sqrt();
  const at::Tensor by_channel = y.movedim(1, -1);
  by_channel.mul_(scale).add_(layer.bias - layer.mean * scale);
  return y;
}

/// A layer's training pass on a CPU.
Deferred train_fused(const Layer& layer, const TorchNet::Tensors& own, const Deferred& input) {
  const auto [raw, sums] = fused_conv(input, kernel_of(own), layer.stride);
  if (!own.gain.defined()) return {raw, at::stack({at::ones_like(own.bias), own.bias}), layer.activation};
  const auto count = static_cast<double>(raw.numel()) / layer.channels;
  const at::Tensor mean = sums[0] / count;
  const at::Tensor variance = (sums[1] / count - mean.square()).clamp_min(0);
  own.mean.lerp_(mean.detach(), kNormMomentum);
  own.variance.lerp_(variance.detach() * (count / (count - 1)), kNormMomentum);
  const at::Tensor scale = own.gain * (variance + kNormEpsilon).rsqrt();
  return {raw, at::stack({scale, own.bias - mean * scale}), layer.activation};
}

at::Tensor activated(const at::Tensor& x, Activation activation) {
  if (activation == Activation::kRelu) return x.relu_();
  if (activation == Activation::kHardSwish) return at::hardswish(x);
  return activation == Activation::kHardSigmoid ? at::hardsigmoid(x) : x;
}

}  // namespace

Device available(Device wanted) {
  if (wanted != Device::kCpu && torch::cuda::is_available()) return Device::kCuda;
  if (wanted == Device::kCuda)
    throw Error("--device cuda needs an NVIDIA GPU and a CUDA build of LibTorch; found none");
  return Device::kCpu;
}

at::Device torch_device(Device wanted) { return available(wanted) == Device::kCuda ? at::kCUDA : at::kCPU; }

std::vector<float> to_vector(const at::Tensor& tensor) {
  const at::Tensor flat = tensor.detach().cpu().to(at::kFloat).contiguous();
  return {flat.data_ptr<float>(), flat.data_ptr<float>() + flat.numel()};
}

at::Tensor corner(const at::Tensor& tensor, at::IntArrayRef sizes) {
  return tensor.detach().as_strided(sizes, tensor.strides());
}

TorchNet::TorchNet(Graph graph, Options options, std::vector<Tensors> tensors)
    : graph_(std::move(graph)), options_(options), final_(final_layers(graph_)), tensors_(std::move(tensors)) {}

TorchNet::TorchNet(Graph graph, Options options, at::Device device)
    : TorchNet(std::move(graph), options, std::vector<Tensors>()) {
  for (int i = 0; i < std::ssize(graph_.layers()); ++i) {
    Tensors& layer = tensors_.emplace_back();
    const auto dims = graph_.weight_dims(i);
    if (dims.empty()) continue;
    const double fan_in = static_cast<double>(graph_.weight_count(i)) / static_cast<double>(dims[0]);
    const double deviation = (final_[i] ? 0.1 : 1) * std::sqrt(2 / fan_in);
    layer.weight = channels_last(torch::randn(dims).to(device) * deviation).requires_grad_();
    layer.bias = torch::zeros(dims[0], device).requires_grad_();
    if (!options.batch_norm || final_[i] || graph_.layers()[i].plain) continue;
    // A residual branch starts weak, so that a deep network starts as a shallow one.
    layer.gain = torch::full(dims[0], is_residual(graph_, i) ? 0.3 : 1.0, device).requires_grad_();
    layer.mean = torch::zeros(dims[0], device);
    layer.variance = torch::ones(dims[0], device);
  }
}

TorchNet::TorchNet(const Model& model, Options options, at::Device device)
    : TorchNet(model.graph, {.dropout = options.dropout, .bfloat16 = options.bfloat16}, device) {
  const at::NoGradGuard no_gradients;
  for (size_t i = 0; i < tensors_.size(); ++i) {
    if (!tensors_[i].weight.defined()) continue;
    tensors_[i].weight.copy_(at::tensor(model.weights[i].weight).view(tensors_[i].weight.sizes()));
    tensors_[i].bias.copy_(at::tensor(model.weights[i].bias));
  }
}

at::Tensor TorchNet::apply_weights(int index, const at::Tensor& x, Mode mode) const {
  const Layer& layer = graph_.layers()[index];
  const Tensors& own = tensors_[index];
  // Answers need more digits than bfloat16 has.
  const auto type = options_.bfloat16 && !final_[index] ? at::kBFloat16 : at::kFloat;
  const at::Tensor input = channels_last(x.to(type));
  const at::Tensor weight = kernel_of(own).to(type);
  const at::Tensor bias = own.gain.defined() ? at::Tensor() : own.bias.to(type);
  at::Tensor y;
  if (layer.op == Op::kLinear) y = at::linear(input, weight, bias);
  if (layer.op == Op::kConv) y = at::conv2d(input, weight, bias, layer.stride, layer.kernel / 2);
  if (layer.op == Op::kDepthwise)
    y = at::conv2d(input, weight, bias, layer.stride, layer.kernel / 2, 1, layer.channels);
  if (!own.gain.defined()) return y;
  if (mode == Mode::kMeasure) return measure_and_normalise(y, own);
  return at::batch_norm(y, own.gain, own.bias, own.mean, own.variance, mode == Mode::kTrain, kNormMomentum,
                        kNormEpsilon, true);
}

at::Tensor TorchNet::apply(int index, const std::vector<at::Tensor>& from, Mode mode) const {
  const Layer& layer = graph_.layers()[index];
  const Shape& shape = graph_.shape(index);
  const at::Tensor& x = from[0];
  switch (layer.op) {
    case Op::kMaxPool:
      return at::max_pool2d(x, 2);
    case Op::kMean:
      return x.sum({2, 3}) / (x.size(2) * x.size(3));  // Unlike mean(), its gradient takes no memory.
    case Op::kUpsample:
      return layer.bilinear ? at::upsample_bilinear2d(channels_last(x), {shape.height, shape.width}, false)
                            : at::upsample_nearest2d(x, {shape.height, shape.width});
    case Op::kAdd:
      return x + from[1];
    case Op::kScale:
      return x * from[1].view({-1, shape.channels, 1, 1});
    case Op::kJoin: {
      std::vector<at::Tensor> parts;
      for (size_t i = 0; i < from.size(); ++i)
        parts.push_back(from[i].reshape({-1, graph_.shape(layer.from[i]).count()}));
      return at::cat(parts, 1);
    }
    case Op::kUnflatten:
      return x.view({-1, shape.channels, shape.height, shape.width});
    default:
      return apply_weights(index, x, mode);
  }
}

std::map<std::string, at::Tensor> TorchNet::forward(const std::vector<at::Tensor>& inputs, Mode mode) const {
  const auto& layers = graph_.layers();
  std::vector<int> uses(layers.size());
  for (const Layer& layer : layers) {
    for (const int source : layer.from) ++uses[source];
  }
  for (const auto& [name, layer] : graph_.outputs()) ++uses[layer];

  std::vector<Deferred> values;
  std::ranges::transform(inputs, std::back_inserter(values), [](const at::Tensor& input) { return Deferred{input}; });
  const bool fuse = mode == Mode::kTrain && inputs[0].is_cpu() && !options_.dropout;
  for (auto index = static_cast<int>(values.size()); index < std::ssize(layers); ++index) {
    const Layer& layer = layers[index];
    if (fuse && can_fuse(layer, graph_.shape(layer.from[0]).channels)) {
      values.push_back(train_fused(layer, tensors_[index], values[layer.from[0]]));
    } else {
      std::vector<at::Tensor> from;
      for (const int source : layer.from) from.push_back((values[source] = {values[source].finished()}).raw);
      const at::Tensor y = activated(apply(index, from, mode), layer.activation);
      values.push_back({options_.dropout ? at::dropout(y, layer.dropout, mode == Mode::kTrain) : y});
    }
    for (const int source : layer.from) {
      if (--uses[source] == 0) values[source] = {};
    }
  }
  std::map<std::string, at::Tensor> outputs;
  for (const auto& [name, layer] : graph_.outputs()) outputs[name] = values[layer].finished().to(at::kFloat);
  return outputs;
}

std::vector<TorchNet::Parameter> TorchNet::parameters() const {
  std::vector<Parameter> list;
  for (size_t i = 0; i < tensors_.size(); ++i) {
    const Tensors& layer = tensors_[i];
    const bool matrix = !final_[i] && graph_.layers()[i].op != Op::kDepthwise;
    if (layer.weight.defined()) list.insert(list.end(), {{layer.weight, matrix}, {layer.bias, false}});
    if (layer.gain.defined()) list.push_back({layer.gain, false});
    for (const at::Tensor& transform : layer.transforms) list.push_back({transform, false});
  }
  return list;
}

std::vector<at::Tensor> TorchNet::state() const {
  std::vector<at::Tensor> list;
  for (const Tensors& layer : tensors_) {
    for (const at::Tensor& tensor : {layer.weight, layer.bias, layer.gain, layer.mean, layer.variance}) {
      if (tensor.defined()) list.push_back(tensor);
    }
    list.insert(list.end(), layer.transforms.begin(), layer.transforms.end());
  }
  return list;
}

std::vector<LayerWeights> TorchNet::weights() const {
  const at::NoGradGuard no_gradients;
  std::vector<LayerWeights> folded;
  for (const Tensors& layer : tensors_) {
    if (layer.gain.defined()) {
      const at::Tensor scale = layer.gain / (layer.variance + kNormEpsilon).sqrt();
      folded.push_back(
          {to_vector(kernel_of(layer).flatten(1) * scale.unsqueeze(1)), to_vector(layer.bias - layer.mean * scale)});
    } else {
      folded.push_back(layer.weight.defined() ? LayerWeights{to_vector(layer.weight), to_vector(layer.bias)}
                                              : LayerWeights{});
    }
  }
  return folded;
}

}  // namespace gazemap
