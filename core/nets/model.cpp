#include "core/nets/model.h"

#include <c10/util/Half.h>

#include <cstring>

#include "core/base/error.h"

namespace gazemap {

// A name that is not listed reads as the first value.
NLOHMANN_JSON_SERIALIZE_ENUM(Op, {{Op::kUnknown, nullptr},
                                  {Op::kConv, "conv"},
                                  {Op::kDepthwise, "depthwise"},
                                  {Op::kLinear, "linear"},
                                  {Op::kMaxPool, "max_pool"},
                                  {Op::kMean, "mean"},
                                  {Op::kUpsample, "upsample"},
                                  {Op::kAdd, "add"},
                                  {Op::kScale, "scale"},
                                  {Op::kJoin, "join"},
                                  {Op::kUnflatten, "unflatten"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Activation, {{Activation::kUnknown, nullptr},
                                          {Activation::kNone, "none"},
                                          {Activation::kRelu, "relu"},
                                          {Activation::kHardSwish, "hard_swish"},
                                          {Activation::kHardSigmoid, "hard_sigmoid"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputView, size_px, eye_gap_px, between_eyes_px, flipped)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NetInput, views, colour)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Layer, op, from, channels, kernel, stride, size, bilinear, activation,
                                                plain, dropout)

namespace {

constexpr DocumentFormat kFormat{.name = "model", .version = 2};

}  // namespace

Bytes to_halves(const std::vector<float>& values) {
  const std::vector<c10::Half> halves(values.begin(), values.end());
  Bytes bytes(2 * halves.size());
  std::memcpy(bytes.data(), halves.data(), bytes.size());
  return bytes;
}

std::vector<float> from_halves(const Bytes& bytes, std::int64_t count) {
  if (std::ssize(bytes) != 2 * count) throw Error("its weights do not fit its layers");
  std::vector<c10::Half> halves(count);
  std::memcpy(halves.data(), bytes.data(), bytes.size());
  std::vector<float> values(halves.begin(), halves.end());
  if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
    throw Error("its weights are not all numbers");
  }
  return values;
}

Json Model::as_json() const {
  Json layers = Json::array();
  for (size_t i = graph.inputs().size(); i < weights.size(); ++i) {
    Json& layer = layers.emplace_back(graph.layers()[i]);
    if (weights[i].weight.empty()) continue;
    layer["weight"] = to_halves(weights[i].weight);
    layer["bias"] = to_halves(weights[i].bias);
  }
  std::map<int, std::array<float, 2>> ranges;
  for (int i = 0; i < std::ssize(weights); ++i) {
    if (const auto& range = weights[i].range) ranges[i] = *range;
  }
  return {{"version", kFormat.version},
          {"description", description},
          {"pitch_offset", pitch_offset},
          {"inputs", graph.inputs()},
          {"layers", layers},
          {"outputs", graph.outputs()},
          {"ranges", ranges}};
}

Model Model::parse(const Json& json) {
  Model model;
  const bool version_1 = json.at("version") == 1;  // It knew only ReLU, and only training on renders.
  model.description = json.at("description");
  model.pitch_offset = version_1 ? kRenderedPitchOffset : json.at("pitch_offset").get<double>();
  if (std::abs(model.pitch_offset) > 1) throw Error("its pitch offset is impossible");
  for (const Json& input : json.at("inputs")) model.graph.input(input);
  model.weights.resize(model.graph.inputs().size());
  for (const Json& stored : json.at("layers")) {
    Layer layer = stored;
    if (version_1 && stored.value("relu", false)) layer.activation = Activation::kRelu;
    const int index = model.graph.add(layer);
    LayerWeights& weights = model.weights.emplace_back();
    if (model.graph.weight_count(index) == 0) continue;
    weights.weight = from_halves(stored.at("weight"), model.graph.weight_count(index));
    weights.bias = from_halves(stored.at("bias"), model.graph.shape(index).channels);
  }
  for (const auto& [name, layer] : json.at("outputs").items()) model.graph.output(name, layer);
  for (const auto& [layer, range] : json.value("ranges", std::map<int, std::array<float, 2>>())) {
    const bool sound = range[0] <= 0 && range[0] > -1e6 && range[1] > 1e-6 && range[1] < 1e6;
    if (!sound || layer < 0 || layer >= std::ssize(model.weights)) throw Error("its 8-bit ranges are impossible");
    model.weights[layer].range = range;
  }
  return model;
}

void Model::save(const Path& file) const { write_document(file, kFormat, as_json()); }

Model Model::load(const Path& file) {
  Model model;
  read_document(file, kFormat, [&](const Json& json) { model = parse(json); });
  model.name = file.stem().string();
  return model;
}

}  // namespace gazemap
