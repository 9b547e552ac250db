#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/geometry/crop.h"

namespace gazemap {

/// Crops of one size that pass through the same layers.
struct NetInput {
  std::vector<CropSpec> views;
  bool colour = false;
};

struct Shape {
  int channels = 0, height = 1, width = 1;
  int views = 1;

  std::int64_t count() const { return std::int64_t{views} * channels * height * width; }
  bool operator==(const Shape&) const = default;
};

enum class Op : std::uint8_t { kInput, kConv, kLinear, kMaxPool, kUpsample, kAdd, kJoin, kUnflatten };

struct Layer {
  Op op = Op::kInput;
  std::vector<int> from;
  int channels = 0;
  int kernel = 1;  ///< Convolutions pad to keep the size.
  int stride = 1;
  cv::Size size{1, 1};  ///< The factors of kUpsample, or the result of kUnflatten.
  bool bilinear = false;
  bool relu = false;
  float dropout = 0;  ///< Used only by recipes that ask for it.
};

/// The one description of an architecture. Its cost, its execution in LibTorch and its ONNX form all derive from it.
/// Methods that add a layer return its number, and throw an Error if it does not fit.
class Graph {
 public:
  int add(const Layer& layer);
  int input(const NetInput& input);
  int conv(int from, int channels, int kernel = 3, int stride = 1);  ///< With ReLU.
  int linear(int from, int channels, bool relu = true);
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

 private:
  Shape infer_shape(const Layer& layer) const;

  std::vector<NetInput> inputs_;
  std::vector<Layer> layers_;
  std::vector<Shape> shapes_;
  std::map<std::string, int> outputs_;
};

/// Appends a face's crops to a batch: planar, each standardised on its own. `mirrored` shows the face's mirror image.
void append_input(const NetInput& input, const FaceImage& face, bool mirrored, std::vector<float>& batch);

}  // namespace gazemap
