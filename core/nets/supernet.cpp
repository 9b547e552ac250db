#include "core/nets/supernet.h"

#include <torch/csrc/autograd/generated/variable_factories.h>

#include "core/base/error.h"

namespace gazemap {
namespace {

const SubNetwork& largest() {
  static const SubNetwork net = sub_network(SubnetChoice::largest());
  return net;
}

/// Without batch statistics, which differ from one sub-network to the next.
TorchNet blank_net(at::Device device) {
  const Graph& graph = largest().graph;
  std::vector<TorchNet::Tensors> tensors(graph.layers().size());
  for (int i = 0; i < std::ssize(tensors); ++i) {
    const Layer& layer = graph.layers()[i];
    if (graph.weight_count(i) == 0) continue;
    tensors[i] = {.weight = torch::zeros(graph.weight_dims(i), device), .bias = torch::zeros(layer.channels, device)};
    if (!layer.plain && i != graph.outputs().at("gaze")) tensors[i].gain = torch::ones(layer.channels, device);
    for (std::int64_t side = layer.kernel - 2; layer.op == Op::kDepthwise && side >= 3; side -= 2) {
      tensors[i].transforms.push_back(torch::eye(side * side, device));
    }
  }
  return {graph, {}, tensors};
}

void reorder(const at::Tensor& tensor, int axis, const at::Tensor& order) {
  if (tensor.defined()) tensor.copy_(tensor.index_select(axis, order));
}

void reorder_outputs(const TorchNet::Tensors& layer, const at::Tensor& order) {
  for (const at::Tensor& tensor : {layer.weight, layer.bias, layer.gain}) reorder(tensor, 0, order);
}

/// Sorts a layer's inputs by the weight that it gives them, and returns their order.
at::Tensor rank_inputs(const TorchNet::Tensors& layer) {
  const at::Tensor order = layer.weight.abs().sum(0).flatten().argsort(true, 0, true);
  reorder(layer.weight, 1, order);
  return order;
}

}  // namespace

Supernet::Supernet(bool bfloat16, at::Device device) : whole_(blank_net(device)), bfloat16_(bfloat16) {
  const at::NoGradGuard no_gradients;
  const TorchNet random(largest().graph, {.batch_norm = true}, device);
  const SubNetwork smallest = sub_network(SubnetChoice::smallest());
  for (int index = 0; index < std::ssize(random.tensors()); ++index) {
    const TorchNet::Tensors& layer = whole_.tensors()[index];
    if (!layer.weight.defined()) continue;
    layer.weight.copy_(random.tensors()[index].weight);
    if (layer.gain.defined()) layer.gain.copy_(random.tensors()[index].gain);
    const auto found = std::ranges::find(smallest.counterparts, index);
    if (found == smallest.counterparts.end()) {
      if (largest().graph.layers()[index + 1].op == Op::kAdd) layer.gain.zero_();
      continue;
    }
    // The smallest network's channels ignore all other channels, and their kernels' outer rings.
    const auto dims = smallest.graph.weight_dims(static_cast<int>(found - smallest.counterparts.begin()));
    layer.weight.slice(1, dims[1]).slice(0, 0, dims[0]).zero_();
    if (!layer.transforms.empty()) {
      layer.weight.copy_(at::constant_pad_nd(layer.weight.slice(2, 2, 5).slice(3, 2, 5) * 7 / 3, {2, 2, 2, 2}));
    }
  }
}

Supernet::Supernet(const Json& document, bool bfloat16, at::Device device)
    : pitch_offset(document.at("pitch_offset")), whole_(blank_net(device)), bfloat16_(bfloat16) {
  if (std::abs(pitch_offset) > 1) throw Error("its pitch offset is impossible");
  size_t next = 0;
  for (const at::Tensor& tensor : whole_.state()) {
    std::vector<float> values = from_halves(document.at("tensors").at(next++), tensor.numel());
    tensor.copy_(at::from_blob(values.data(), tensor.sizes()));
  }
}

Supernet Supernet::load(const Path& file, bool bfloat16, at::Device device) {
  std::optional<Supernet> loaded;
  read_document(file, kFormat, [&](const Json& document) { loaded.emplace(document, bfloat16, device); });
  return loaded.value();
}

Json Supernet::document() const {
  std::vector<Bytes> tensors;
  for (const at::Tensor& tensor : whole_.state()) tensors.push_back(to_halves(to_vector(tensor)));
  return {{"pitch_offset", pitch_offset}, {"tensors", tensors}};
}

TorchNet Supernet::part(const SubnetChoice& choice) const {
  SubNetwork net = sub_network(choice);
  std::vector<TorchNet::Tensors> tensors(net.counterparts.size());
  for (int i = 0; i < std::ssize(tensors); ++i) {
    const TorchNet::Tensors& all = whole_.tensors()[net.counterparts[i]];
    if (!all.weight.defined()) continue;
    TorchNet::Tensors& own = tensors[i];
    auto dims = net.graph.weight_dims(i);
    while (dims.size() == 4 && dims[2] < all.weight.size(2)) {
      own.transforms.push_back(all.transforms.at(own.transforms.size()).detach().requires_grad_());
      dims[2] = dims[3] += 2;
    }
    own.weight = corner(all.weight, dims).requires_grad_();
    own.bias = corner(all.bias, dims[0]).requires_grad_();
    if (!all.gain.defined()) continue;
    own.gain = corner(all.gain, dims[0]).requires_grad_();
    own.mean = torch::zeros(dims[0], all.gain.device());
    own.variance = torch::ones(dims[0], all.gain.device());
  }
  return {std::move(net.graph), {.batch_norm = true, .bfloat16 = bfloat16_}, std::move(tensors)};
}

TorchNet Supernet::part(const SubnetChoice& choice, const at::Tensor& pictures) const {
  const at::NoGradGuard no_gradients;
  TorchNet net = part(choice);
  net.forward({pictures}, TorchNet::Mode::kMeasure);
  return net;
}

Model Supernet::extract(const SubnetChoice& choice, const at::Tensor& pictures) const {
  const TorchNet net = part(choice, pictures);
  return {.description = choice.description(),
          .graph = net.graph(),
          .weights = net.weights(),
          .pitch_offset = pitch_offset};
}

void Supernet::rank_channels() {
  const at::NoGradGuard no_gradients;
  const auto& layers = whole_.tensors();
  for (const SubNetwork::BlockLayers& block : largest().blocks) {
    const at::Tensor order = rank_inputs(layers[block.project]);
    for (const int layer : {block.expand, block.depthwise, block.excite}) reorder_outputs(layers[layer], order);
    if (block.squeeze == 0) continue;
    reorder(layers[block.squeeze].weight, 1, order);
    reorder_outputs(layers[block.squeeze], rank_inputs(layers[block.excite]));
  }
}

}  // namespace gazemap
