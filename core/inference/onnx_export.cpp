#include "core/inference/onnx_export.h"

#include <onnx/onnx_pb.h>

#include <cmath>
#include <format>
#include <span>

namespace gazemap {
namespace {

using Ints = std::vector<std::int64_t>;

class OnnxWriter {
 public:
  OnnxWriter(const Model& model, bool eight_bit, onnx::GraphProto& out) : model_(model), out_(out) {
    for (const LayerWeights& layer : model.weights) {
      const auto [low, high] = layer.range.value_or(std::array<float, 2>{});
      const float step = eight_bit ? (high - low) / 255 : 0;
      grids_.push_back({step, step > 0 ? static_cast<int>(std::lround(-low / step)) : 0});
    }
  }

  void write() {
    const Graph& graph = model_.graph;
    for (int i = 0; i < std::ssize(graph.layers()); ++i) {
      const std::string value = write_layer(i);
      values_.push_back(rounded(activated(value, graph.layers()[i].activation), grids_[i]));
    }
    for (const auto& [name, layer] : graph.outputs()) {
      node("Identity", {values_[layer]});
      out_.mutable_node()->rbegin()->set_output(0, name);
      declare(*out_.add_output(), name, graph.shape(layer));
    }
  }

 private:
  /// The 256 values that a layer can take. A step of 0 leaves it in floats.
  struct Grid {
    float step;
    int zero;
  };

  /// ONNX Runtime finds these pairs of nodes, and fuses what lies between them into integer kernels.
  std::string rounded(const std::string& value, Grid grid) {
    if (grid.step == 0) return value;
    const std::string step = floats({grid.step}, {});
    const std::string zero = integers(onnx::TensorProto::UINT8, {grid.zero}, {});
    return node("DequantizeLinear", {node("QuantizeLinear", {value, step, zero}), step, zero});
  }

  /// Whole multiples of a step for each output channel.
  std::string stepped(const std::vector<float>& values, const Ints& dims, const std::vector<float>& steps,
                      onnx::TensorProto::DataType type) {
    std::vector<int> counts(values.size());
    const size_t per_channel = values.size() / steps.size();
    for (size_t i = 0; i < values.size(); ++i)
      counts[i] = static_cast<int>(std::lrint(std::clamp(values[i] / steps[i / per_channel], -1e9F, 1e9F)));
    node("DequantizeLinear", {integers(type, counts, dims), floats(steps, {dims[0]}),
                              integers(type, std::vector<int>(steps.size()), {dims[0]})});
    return with_int("axis", 0);
  }

  std::array<std::string, 2> weight_and_bias(int index, const Ints& dims) {
    constexpr float kMostSteps = 63;  // With 7 bits, AVX2's sums of two products cannot overflow.
    const LayerWeights& layer = model_.weights[index];
    const float input_step = grids_[model_.graph.layers()[index].from[0]].step;
    if (input_step == 0 || grids_[index].step == 0) return {floats(layer.weight, dims), floats(layer.bias, {dims[0]})};
    std::vector<float> steps;
    std::vector<float> bias_steps;
    const size_t per_channel = layer.weight.size() / layer.bias.size();
    for (size_t first = 0; first < layer.weight.size(); first += per_channel) {
      const auto [least, most] = std::ranges::minmax(std::span(layer.weight).subspan(first, per_channel));
      bias_steps.push_back(steps.emplace_back(std::max({-least, most, 1e-3F}) / kMostSteps) * input_step);
    }
    return {stepped(layer.weight, dims, steps, onnx::TensorProto::INT8),
            stepped(layer.bias, {dims[0]}, bias_steps, onnx::TensorProto::INT32)};
  }

  std::string activated(const std::string& value, Activation activation) {
    if (activation == Activation::kNone) return value;
    if (activation == Activation::kRelu) return node("Relu", {value});
    if (activation == Activation::kHardSwish) return node("HardSwish", {value});
    const std::string gate = node("HardSigmoid", {value});
    attribute("alpha", onnx::AttributeProto::FLOAT).set_f(1.F / 6);
    return gate;
  }

  std::string write_layer(int index) {
    const Layer& layer = model_.graph.layers()[index];
    const Shape& shape = model_.graph.shape(index);
    std::vector<std::string> inputs;
    for (const int source : layer.from) inputs.push_back(values_[source]);
    if (const Ints dims = model_.graph.weight_dims(index); !dims.empty()) {
      std::ranges::copy(weight_and_bias(index, dims), std::back_inserter(inputs));
    }
    switch (layer.op) {
      case Op::kInput:
        return declare(*out_.add_input(), std::format("input{}", index), shape);
      case Op::kConv:
      case Op::kDepthwise:
        node("Conv", inputs, {{"strides", Ints(2, layer.stride)}, {"pads", Ints(4, layer.kernel / 2)}});
        return with_int("group", layer.op == Op::kConv ? 1 : layer.channels);
      case Op::kMean:
        return reshape(node("GlobalAveragePool", inputs), {-1, shape.channels});
      case Op::kScale:
        return node("Mul", {inputs[0], reshape(inputs[1], {-1, shape.channels, 1, 1})});
      case Op::kLinear:
        node("Gemm", inputs);
        return with_int("transB", 1);
      case Op::kMaxPool:
        return node("MaxPool", inputs, {{"kernel_shape", {2, 2}}, {"strides", {2, 2}}});
      case Op::kUpsample: {
        const std::vector<float> factors{1, 1, static_cast<float>(layer.size[1]), static_cast<float>(layer.size[0])};
        const std::string value = node("Resize", {inputs[0], "", floats(factors, {4})});
        attribute("mode", onnx::AttributeProto::STRING).set_s(layer.bilinear ? "linear" : "nearest");
        return value;
      }
      case Op::kAdd:
        return node("Add", inputs);
      case Op::kJoin:
        for (size_t i = 0; i < inputs.size(); ++i) {
          inputs[i] = reshape(inputs[i], {-1, model_.graph.shape(layer.from[i]).count()});
        }
        node("Concat", inputs);
        return with_int("axis", 1);
      case Op::kUnflatten:
        return reshape(inputs[0], {-1, shape.channels, shape.height, shape.width});
      case Op::kUnknown:
        break;
    }
    return {};
  }

  std::string node(const std::string& type, const std::vector<std::string>& inputs,
                   const std::map<std::string, Ints>& lists = {}) {
    onnx::NodeProto& added = *out_.add_node();
    added.set_op_type(type);
    added.mutable_input()->Add(inputs.begin(), inputs.end());
    added.add_output(std::format("{}{}", type, out_.node_size()));
    for (const auto& [name, list] : lists)
      attribute(name, onnx::AttributeProto::INTS).mutable_ints()->Add(list.begin(), list.end());
    return added.output(0);
  }

  /// Of the latest node.
  onnx::AttributeProto& attribute(const std::string& name, onnx::AttributeProto::AttributeType type) {
    onnx::AttributeProto& added = *out_.mutable_node()->rbegin()->add_attribute();
    added.set_name(name);
    added.set_type(type);
    return added;
  }

  std::string with_int(const std::string& name, int value) {
    attribute(name, onnx::AttributeProto::INT).set_i(value);
    return out_.node().rbegin()->output(0);
  }

  onnx::TensorProto& constant(onnx::TensorProto::DataType type, const Ints& dims) {
    onnx::TensorProto& tensor = *out_.add_initializer();
    tensor.set_name(std::format("constant{}", out_.initializer_size()));
    tensor.set_data_type(type);
    tensor.mutable_dims()->Add(dims.begin(), dims.end());
    return tensor;
  }

  std::string floats(const std::vector<float>& values, const Ints& dims) {
    onnx::TensorProto& tensor = constant(onnx::TensorProto::FLOAT, dims);
    tensor.mutable_float_data()->Add(values.begin(), values.end());
    return tensor.name();
  }

  std::string integers(onnx::TensorProto::DataType type, const std::vector<int>& values, const Ints& dims) {
    onnx::TensorProto& tensor = constant(type, dims);
    tensor.mutable_int32_data()->Add(values.begin(), values.end());
    return tensor.name();
  }

  std::string reshape(const std::string& value, const Ints& dims) {
    onnx::TensorProto& tensor = constant(onnx::TensorProto::INT64, {std::ssize(dims)});
    tensor.mutable_int64_data()->Add(dims.begin(), dims.end());
    return node("Reshape", {value, tensor.name()});
  }

  static std::string declare(onnx::ValueInfoProto& value, const std::string& name, const Shape& shape) {
    value.set_name(name);
    auto& type = *value.mutable_type()->mutable_tensor_type();
    type.set_elem_type(onnx::TensorProto::FLOAT);
    type.mutable_shape()->add_dim()->set_dim_param(shape.views == 1 ? "faces" : std::format("faces_x{}", shape.views));
    const bool flat = shape.count() == shape.channels;
    for (const auto side : flat ? Ints{shape.channels} : Ints{shape.channels, shape.height, shape.width}) {
      type.mutable_shape()->add_dim()->set_dim_value(side);
    }
    return name;
  }

  const Model& model_;
  onnx::GraphProto& out_;
  std::vector<Grid> grids_;
  std::vector<std::string> values_;
};

}  // namespace

std::string to_onnx(const Model& model, bool eight_bit) {
  onnx::ModelProto file;
  file.set_ir_version(8);
  file.add_opset_import()->set_version(17);
  file.set_producer_name("gazemap");
  file.set_doc_string(model.description);
  file.mutable_graph()->set_name("gazemap");
  OnnxWriter(model, eight_bit, *file.mutable_graph()).write();
  return file.SerializeAsString();
}

}  // namespace gazemap
