#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/kernels/activation.h"

namespace gazemap {

/// A window on the face, with its eyes level. Pairs are x, then y.
struct InputView {
  std::array<int, 2> size_px{};
  double eye_gap_px = 0;
  std::array<double, 2> between_eyes_px{};
  bool flipped = false;

  bool operator==(const InputView&) const = default;
};

/// Crops of one size that pass through the same layers.
struct NetInput {
  std::vector<InputView> views;
  bool colour = false;
};

struct Shape {
  int channels = 0, height = 1, width = 1;
  int views = 1;

  std::int64_t count() const { return std::int64_t{views} * channels * height * width; }
  bool operator==(const Shape&) const = default;
};

enum class Op : std::uint8_t {
  kUnknown,
  kInput,
  kConv,
  kDepthwise,  ///< A convolution of each channel on its own.
  kLinear,
  kMaxPool,
  kMean,  ///< Of each channel.
  kUpsample,
  kAdd,
  kScale,  ///< The channels of the first source by the vector of the second.
  kJoin,
  kUnflatten
};

struct Layer {
  Op op = Op::kUnknown;
  std::vector<int> from;
  int channels = 0;
  int kernel = 1;  ///< Convolutions pad to keep the size.
  int stride = 1;
  std::array<int, 2> size{1, 1};  ///< Width and height: the factors of kUpsample, or the result of kUnflatten.
  bool bilinear = false;
  Activation activation = Activation::kNone;
  bool plain = false;  ///< Trained without batch norm.
  float dropout = 0;   ///< Used only by recipes that ask for it.
};

/// The one description of an architecture. Its cost, its execution in LibTorch and its ONNX form all derive from it.
/// Methods that add a layer return its number, and throw an Error if it does not fit.
class Graph {
 public:
  int add(const Layer& layer);
  int input(const NetInput& input);
  int conv(int from, int channels, int kernel = 3, int stride = 1, Activation activation = Activation::kRelu);
  int linear(int from, int channels, Activation activation = Activation::kRelu);
  int residual_block(int from);
  /// Flattens every view of every layer into one vector.
  int join(std::vector<int> from) { return add({.op = Op::kJoin, .from = std::move(from)}); }
  void output(const std::string& name, int layer);

  const std::vector<NetInput>& inputs() const { return inputs_; }
  const std::vector<Layer>& layers() const { return layers_; }
  const std::map<std::string, int>& outputs() const { return outputs_; }
  const Shape& shape(int layer) const { return shapes_.at(layer); }

  /// Empty for a layer without weights. One with weights also has a bias per channel.
  std::vector<std::int64_t> weight_dims(int layer) const;
  std::int64_t weight_count(int layer) const;
  std::int64_t parameter_count() const;
  /// Multiply-accumulates of convolutions and linear layers for one face, which both papers call FLOPS.
  std::int64_t flops() const;
  std::int64_t flops(int layer) const { return weight_count(layer) * (shape(layer).count() / shape(layer).channels); }

 private:
  Shape infer_shape(const Layer& layer) const;

  std::vector<NetInput> inputs_;
  std::vector<Layer> layers_;
  std::vector<Shape> shapes_;
  std::map<std::string, int> outputs_;
};

}  // namespace gazemap
