#include "core/inference/onnx_export.h"

#include <onnx/onnx_pb.h>

#include <format>

namespace gazemap {
namespace {

using Ints = std::vector<std::int64_t>;

class OnnxWriter {
 public:
  OnnxWriter(const Model& model, onnx::GraphProto& out) : model_(model), out_(out) {}

  void write() {
    const Graph& graph = model_.graph;
    for (int i = 0; i < std::ssize(graph.layers()); ++i) {
      const std::string value = write_layer(i);
      values_.push_back(activated(value, graph.layers()[i].activation));
    }
    for (const auto& [name, layer] : graph.outputs()) {
      node("Identity", {values_[layer]});
      out_.mutable_node()->rbegin()->set_output(0, name);
      declare(*out_.add_output(), name, graph.shape(layer));
    }
  }

 private:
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
      inputs.push_back(floats(model_.weights[index].weight, dims));
      inputs.push_back(floats(model_.weights[index].bias, {shape.channels}));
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
  std::vector<std::string> values_;
};

}  // namespace

std::string to_onnx(const Model& model) {
  onnx::ModelProto file;
  file.set_ir_version(8);
  file.add_opset_import()->set_version(17);
  file.set_producer_name("gazemap");
  file.set_doc_string(model.description);
  file.mutable_graph()->set_name("gazemap");
  OnnxWriter(model, *file.mutable_graph()).write();
  return file.SerializeAsString();
}

}  // namespace gazemap
