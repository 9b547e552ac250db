#include "core/nets/torch_net.h"

#include <torch/csrc/autograd/generated/variable_factories.h>
#include <torch/cuda.h>

#include "core/base/error.h"

namespace gazemap {
namespace {

constexpr double kNormEpsilon = 1e-5;

std::vector<float> to_vector(const at::Tensor& tensor) {
  const at::Tensor flat = tensor.detach().cpu().contiguous();
  return {flat.data_ptr<float>(), flat.data_ptr<float>() + flat.numel()};
}

at::Tensor channels_last(const at::Tensor& tensor) {
  return tensor.dim() == 4 ? tensor.contiguous(at::MemoryFormat::ChannelsLast) : tensor;
}

/// Whether a layer only gives an answer, with no activation or sum after it.
bool is_final(const Graph& graph, int index) {
  return !graph.layers()[index].relu && std::ranges::none_of(graph.layers(), [&](const Layer& layer) {
    return layer.op == Op::kAdd && layer.from[0] == index;
  });
}

class TorchRunner : public Runner {
 public:
  TorchRunner(const Model& model, const std::string& output, at::Device device)
      : Runner(model.graph), net_(model, device), output_(model.graph.outputs().at(output)), device_(device) {}

 private:
  cv::Mat1f forward(std::vector<std::vector<float>>& inputs, int faces) override {
    const at::NoGradGuard no_gradients;
    std::vector<at::Tensor> tensors;
    for (size_t i = 0; i < inputs.size(); ++i) {
      tensors.push_back(at::from_blob(inputs[i].data(), input_dims(i, faces)).to(device_));
    }
    return cv::Mat1f(to_vector(net_.forward(tensors, false)[output_]), true).reshape(1, faces);
  }

  TorchNet net_;
  int output_;
  at::Device device_;
};

}  // namespace

at::Device torch_device(Device device) {
  if (device == Device::kCpu) return at::kCPU;
  if (torch::cuda::is_available()) return at::kCUDA;
  if (device == Device::kCuda)
    throw Error("--device cuda needs an NVIDIA GPU and a CUDA build of LibTorch; found none");
  return at::kCPU;
}

TorchNet::TorchNet(Graph graph, Options options, at::Device device) : graph_(std::move(graph)), options_(options) {
  for (int i = 0; i < std::ssize(graph_.layers()); ++i) {
    Tensors& layer = tensors_.emplace_back();
    const auto dims = graph_.weight_dims(i);
    if (dims.empty()) continue;
    const bool final = is_final(graph_, i);
    const double fan_in = static_cast<double>(graph_.weight_count(i)) / static_cast<double>(dims[0]);
    layer.weight =
        channels_last(torch::randn(dims).to(device) * ((final ? 0.1 : 1) * std::sqrt(2 / fan_in))).requires_grad_();
    layer.bias = torch::zeros(dims[0], device).requires_grad_();
    if (!options.batch_norm || final) continue;
    // A residual branch starts weak, so that a deep network starts as a shallow one.
    layer.gain = torch::full(dims[0], graph_.layers()[i].relu ? 1.0 : 0.3, device).requires_grad_();
    layer.mean = torch::zeros(dims[0], device);
    layer.variance = torch::ones(dims[0], device);
  }
}

TorchNet::TorchNet(const Model& model, at::Device device) : TorchNet(model.graph, {}, device) {
  const at::NoGradGuard no_gradients;
  for (size_t i = 0; i < tensors_.size(); ++i) {
    if (!tensors_[i].weight.defined()) continue;
    tensors_[i].weight.copy_(at::tensor(model.weights[i].weight).view(tensors_[i].weight.sizes()));
    tensors_[i].bias.copy_(at::tensor(model.weights[i].bias));
  }
}

at::Tensor TorchNet::apply(int index, const std::vector<at::Tensor>& values, bool training) const {
  const Layer& layer = graph_.layers()[index];
  const Shape& shape = graph_.shape(index);
  const at::Tensor& x = values[layer.from[0]];
  switch (layer.op) {
    case Op::kConv:
    case Op::kLinear: {
      const Tensors& own = tensors_[index];
      // Answers need more digits than bfloat16 has.
      const auto type = options_.bfloat16 && !is_final(graph_, index) ? at::kBFloat16 : at::kFloat;
      const at::Tensor bias = own.gain.defined() ? at::Tensor() : own.bias.to(type);
      at::Tensor y = layer.op == Op::kLinear ? at::linear(x.to(type), own.weight.to(type), bias)
                                             : at::conv2d(channels_last(x.to(type)), own.weight.to(type), bias,
                                                          layer.stride, layer.kernel / 2);
      if (!own.gain.defined()) return y;
      return at::batch_norm(y, own.gain, own.bias, own.mean, own.variance, training, 0.03, kNormEpsilon, true);
    }
    case Op::kMaxPool:
      return at::max_pool2d(x, 2);
    case Op::kUpsample:
      return layer.bilinear ? at::upsample_bilinear2d(channels_last(x), {shape.height, shape.width}, false)
                            : at::upsample_nearest2d(x, {shape.height, shape.width});
    case Op::kAdd:
      return x + values[layer.from[1]];
    case Op::kJoin: {
      std::vector<at::Tensor> parts;
      for (const int source : layer.from) parts.push_back(values[source].reshape({-1, graph_.shape(source).count()}));
      return at::cat(parts, 1);
    }
    case Op::kUnflatten:
      return x.view({-1, shape.channels, shape.height, shape.width});
    case Op::kInput:
      break;
  }
  return x;
}

std::vector<at::Tensor> TorchNet::forward(const std::vector<at::Tensor>& inputs, bool training) {
  std::vector<at::Tensor> values = inputs;
  while (values.size() < graph_.layers().size()) {
    const Layer& layer = graph_.layers()[values.size()];
    at::Tensor y = apply(static_cast<int>(values.size()), values, training);
    if (layer.relu) y = y.relu_();
    if (options_.dropout) y = at::dropout(y, layer.dropout, training);
    values.push_back(y);
  }
  return values;
}

std::vector<TorchNet::Parameter> TorchNet::parameters() const {
  std::vector<Parameter> list;
  for (int i = 0; i < std::ssize(tensors_); ++i) {
    const Tensors& layer = tensors_[i];
    if (layer.weight.defined()) list.insert(list.end(), {{layer.weight, !is_final(graph_, i)}, {layer.bias, false}});
    if (layer.gain.defined()) list.push_back({layer.gain, false});
  }
  return list;
}

std::vector<at::Tensor> TorchNet::state() const {
  std::vector<at::Tensor> list;
  for (const Tensors& layer : tensors_) {
    for (const at::Tensor& tensor : {layer.weight, layer.bias, layer.gain, layer.mean, layer.variance}) {
      if (tensor.defined()) list.push_back(tensor);
    }
  }
  return list;
}

std::vector<LayerWeights> TorchNet::weights() const {
  std::vector<LayerWeights> folded;
  for (const Tensors& layer : tensors_) {
    if (layer.gain.defined()) {
      const at::Tensor scale = layer.gain / (layer.variance + kNormEpsilon).sqrt();
      folded.push_back(
          {to_vector(layer.weight.flatten(1) * scale.unsqueeze(1)), to_vector(layer.bias - layer.mean * scale)});
    } else {
      folded.push_back(layer.weight.defined() ? LayerWeights{to_vector(layer.weight), to_vector(layer.bias)}
                                              : LayerWeights{});
    }
  }
  return folded;
}

std::unique_ptr<Runner> make_torch_runner(const Model& model, const std::string& output, Device device) {
  return std::make_unique<TorchRunner>(model, output, torch_device(device));
}

}  // namespace gazemap
