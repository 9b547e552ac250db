#include "core/nets/graph.h"

#include <algorithm>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"

namespace gazemap {
namespace {

constexpr int kMaxSide = 4096;
constexpr std::int64_t kMaxActivations = 1 << 24;
constexpr size_t kMaxLayers = 1000;

void require(bool condition) {
  if (!condition) throw Error("the network's layers do not fit together");
}

bool within(int value, int limit) { return value >= 1 && value <= limit; }

}  // namespace

Shape Graph::infer_shape(const Layer& layer) const {
  require(!layer.from.empty() && within(layer.kernel, 15) && layer.kernel % 2 == 1 && within(layer.stride, 4) &&
          within(layer.size.width, kMaxSide) && within(layer.size.height, kMaxSide));
  for (const int source : layer.from) require(source >= 0 && source < std::ssize(shapes_));
  const Shape in = shape(layer.from[0]);
  switch (layer.op) {
    case Op::kConv:
      return {layer.channels, (in.height - 1) / layer.stride + 1, (in.width - 1) / layer.stride + 1, in.views};
    case Op::kLinear:
      require(in.count() == in.channels);
      return {layer.channels};
    case Op::kMaxPool:
      return {in.channels, in.height / 2, in.width / 2, in.views};
    case Op::kUpsample:
      return {in.channels, in.height * layer.size.height, in.width * layer.size.width, in.views};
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
      require(in.count() == in.channels && in.channels % layer.size.area() == 0);
      return {in.channels / layer.size.area(), layer.size.height, layer.size.width};
    default:
      throw Error("the network has an unknown kind of layer");
  }
}

int Graph::add(const Layer& layer) {
  const Shape out = infer_shape(layer);
  require(layers_.size() < kMaxLayers && out.channels > 0 && within(out.height, kMaxSide) &&
          within(out.width, kMaxSide) && out.count() <= kMaxActivations);
  layers_.push_back(layer);
  shapes_.push_back(out);
  return static_cast<int>(layers_.size()) - 1;
}

int Graph::input(const NetInput& input) {
  require(layers_.size() == inputs_.size() && within(static_cast<int>(input.views.size()), 8));
  const cv::Size size = input.views[0].size_px;
  require(within(size.width, 512) && within(size.height, 512));
  for (const CropSpec& view : input.views) require(view.size_px == size && view.eye_gap_px >= 1);
  inputs_.push_back(input);
  layers_.emplace_back();
  shapes_.push_back({input.colour ? 3 : 1, size.height, size.width, static_cast<int>(input.views.size())});
  return static_cast<int>(layers_.size()) - 1;
}

int Graph::conv(int from, int channels, int kernel, int stride) {
  return add({.op = Op::kConv, .from = {from}, .channels = channels, .kernel = kernel, .stride = stride, .relu = true});
}

int Graph::linear(int from, int channels, bool relu) {
  return add({.op = Op::kLinear, .from = {from}, .channels = channels, .relu = relu});
}

int Graph::residual_block(int from) {
  const int channels = shape(from).channels;
  const int change = add({.op = Op::kConv, .from = {conv(from, channels)}, .channels = channels, .kernel = 3});
  return add({.op = Op::kAdd, .from = {change, from}, .relu = true});
}

void Graph::output(const std::string& name, int layer) {
  require(layer >= 0 && layer < std::ssize(layers_) && shape(layer).views == 1);
  outputs_[name] = layer;
}

std::vector<std::int64_t> Graph::weight_dims(int layer) const {
  const Layer& spec = layers_.at(layer);
  if (spec.op == Op::kConv) return {spec.channels, shape(spec.from[0]).channels, spec.kernel, spec.kernel};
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
  for (int i = 0; i < std::ssize(layers_); ++i) count += weight_count(i) * (shape(i).count() / shape(i).channels);
  return count;
}

void append_input(const NetInput& input, const FaceImage& face, bool mirrored, std::vector<float>& batch) {
  constexpr double kContrastFloor = 2;  // Grey levels; keeps a flat crop's noise from being blown up.
  for (CropSpec spec : input.views) {
    spec.flipped = spec.flipped != mirrored;
    cv::Mat crop = make_crop(face, spec);
    if (!input.colour) cv::cvtColor(crop, crop, cv::COLOR_BGR2GRAY);
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(crop, mean, deviation);
    const double scale = 1 / (kContrastFloor + cv::sum(deviation)[0] / crop.channels());
    std::vector<cv::Mat> planes;
    cv::split(crop, planes);
    for (int c = 0; c < crop.channels(); ++c) {
      batch.resize(batch.size() + crop.total());
      planes[c].convertTo(cv::Mat(crop.size(), CV_32F, &batch[batch.size() - crop.total()]), CV_32F, scale,
                          -mean[c] * scale);
    }
  }
}

}  // namespace gazemap
