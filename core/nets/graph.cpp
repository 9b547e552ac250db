#include "core/nets/graph.h"

#include <algorithm>
#include <numeric>

#include "core/base/error.h"

namespace gazemap {
namespace {

constexpr int kMaxSide = 4096;
constexpr int kMaxActivations = 1 << 24;
constexpr size_t kMaxLayers = 1000;

void require(bool condition) {
  if (!condition) throw Error("the network's layers do not fit together");
}

bool within(int value, int limit) { return value >= 1 && value <= limit; }

}  // namespace

Shape Graph::infer_shape(const Layer& layer) const {
  require(!layer.from.empty() && layer.activation != Activation::kUnknown && within(layer.kernel, 15) &&
          layer.kernel % 2 == 1 && within(layer.stride, 4) && within(layer.size[0], kMaxSide) &&
          within(layer.size[1], kMaxSide));
  for (const int source : layer.from) require(source >= 0 && source < std::ssize(shapes_));
  const Shape in = shape(layer.from[0]);
  switch (layer.op) {
    case Op::kDepthwise:
      require(layer.channels == in.channels);
      [[fallthrough]];
    case Op::kConv:
      require(in.count() > in.channels);
      return {layer.channels, (in.height - 1) / layer.stride + 1, (in.width - 1) / layer.stride + 1, in.views};
    case Op::kLinear:
      require(in.count() == in.channels);
      return {layer.channels};
    case Op::kMaxPool:
      return {in.channels, in.height / 2, in.width / 2, in.views};
    case Op::kMean:
      require(in.views == 1 && in.count() > in.channels);
      return {in.channels};
    case Op::kScale:
      require(layer.from.size() == 2 && in.views == 1 && in.count() > in.channels &&
              shape(layer.from[1]) == Shape{in.channels});
      return in;
    case Op::kUpsample:
      return {in.channels, in.height * layer.size[1], in.width * layer.size[0], in.views};
    case Op::kAdd:
      require(layer.from.size() == 2 && shape(layer.from[1]) == in);
      return in;
    case Op::kJoin: {
      std::int64_t count = 0;
      for (const int source : layer.from) count += shape(source).count();
      require(count <= kMaxActivations);
      return {static_cast<int>(count)};
    }
    case Op::kUnflatten:
      require(in.count() == in.channels && in.channels % (layer.size[0] * layer.size[1]) == 0);
      return {in.channels / (layer.size[0] * layer.size[1]), layer.size[1], layer.size[0]};
    default:
      throw Error("the network has an unknown kind of layer");
  }
}

int Graph::add(const Layer& layer) {
  const Shape out = infer_shape(layer);
  require(layers_.size() < kMaxLayers && within(out.channels, kMaxActivations) && within(out.height, kMaxSide) &&
          within(out.width, kMaxSide) && out.count() <= kMaxActivations);
  layers_.push_back(layer);
  shapes_.push_back(out);
  return static_cast<int>(layers_.size()) - 1;
}

int Graph::input(const NetInput& input) {
  require(layers_.size() == inputs_.size() && within(static_cast<int>(input.views.size()), 8));
  const auto [width, height] = input.views[0].size_px;
  require(within(width, 512) && within(height, 512));
  for (const InputView& view : input.views) {
    require(view.size_px == input.views[0].size_px && view.eye_gap_px >= 1 && view.eye_gap_px <= kMaxSide &&
            std::max(std::abs(view.between_eyes_px[0]), std::abs(view.between_eyes_px[1])) <= kMaxSide);
  }
  inputs_.push_back(input);
  layers_.push_back({.op = Op::kInput});
  shapes_.push_back({input.colour ? 3 : 1, height, width, static_cast<int>(input.views.size())});
  return static_cast<int>(layers_.size()) - 1;
}

int Graph::conv(int from, int channels, int kernel, int stride, Activation activation) {
  return add({.op = Op::kConv,
              .from = {from},
              .channels = channels,
              .kernel = kernel,
              .stride = stride,
              .activation = activation});
}

int Graph::linear(int from, int channels, Activation activation) {
  return add({.op = Op::kLinear, .from = {from}, .channels = channels, .activation = activation});
}

int Graph::residual_block(int from) {
  const int channels = shape(from).channels;
  const int change = conv(conv(from, channels), channels, 3, 1, Activation::kNone);
  return add({.op = Op::kAdd, .from = {change, from}, .activation = Activation::kRelu});
}

void Graph::output(const std::string& name, int layer) {
  require(layer >= 0 && layer < std::ssize(layers_) && shape(layer).views == 1);
  outputs_[name] = layer;
}

std::vector<std::int64_t> Graph::weight_dims(int layer) const {
  const Layer& spec = layers_.at(layer);
  if (spec.op == Op::kConv) return {spec.channels, shape(spec.from[0]).channels, spec.kernel, spec.kernel};
  if (spec.op == Op::kDepthwise) return {spec.channels, 1, spec.kernel, spec.kernel};
  if (spec.op == Op::kLinear) return {spec.channels, shape(spec.from[0]).channels};
  return {};
}

std::int64_t Graph::weight_count(int layer) const {
  const auto dims = weight_dims(layer);
  return dims.empty() ? 0 : std::accumulate(dims.begin(), dims.end(), std::int64_t{1}, std::multiplies());
}

std::int64_t Graph::parameter_count() const {
  std::int64_t count = 0;
  for (int i = 0; i < std::ssize(layers_); ++i) count += weight_count(i) > 0 ? weight_count(i) + shape(i).channels : 0;
  return count;
}

std::int64_t Graph::flops() const {
  std::int64_t count = 0;
  for (int i = 0; i < std::ssize(layers_); ++i) count += flops(i);
  return count;
}

}  // namespace gazemap
