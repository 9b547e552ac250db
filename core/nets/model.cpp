#include "core/nets/model.h"

#include <format>

#include "core/base/document.h"
#include "core/base/error.h"
#include "core/base/json_types.h"

namespace gazemap {

NLOHMANN_JSON_SERIALIZE_ENUM(Op, {{Op::kInput, "input"},
                                  {Op::kConv, "conv"},
                                  {Op::kLinear, "linear"},
                                  {Op::kMaxPool, "max_pool"},
                                  {Op::kUpsample, "upsample"},
                                  {Op::kAdd, "add"},
                                  {Op::kJoin, "join"},
                                  {Op::kUnflatten, "unflatten"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CropSpec, size_px, eye_gap_px, between_eyes_px, flipped)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NetInput, views, colour)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Layer, op, from, channels, kernel, stride, size, bilinear, relu,
                                                dropout)

namespace {

constexpr DocumentFormat kFormat{.name = "model", .version = 1};

Bytes to_halves(const std::vector<float>& values) {
  Bytes bytes(2 * values.size());
  cv::Mat(values).convertTo(cv::Mat(static_cast<int>(values.size()), 1, CV_16F, bytes.data()), CV_16F);
  return bytes;
}

std::vector<float> from_halves(Bytes bytes, std::int64_t count) {
  if (std::ssize(bytes) != 2 * count) throw Error("the model's weights do not fit its layers");
  std::vector<float> values;
  cv::Mat(1, static_cast<int>(count), CV_16F, bytes.data()).convertTo(values, CV_32F);
  if (!cv::checkRange(values)) throw Error("the model's weights are not all numbers");
  return values;
}

}  // namespace

void Model::save(const Path& file) const {
  Json layers = Json::array();
  for (size_t i = graph.inputs().size(); i < weights.size(); ++i) {
    Json& layer = layers.emplace_back(graph.layers()[i]);
    if (weights[i].weight.empty()) continue;
    layer["weight"] = to_halves(weights[i].weight);
    layer["bias"] = to_halves(weights[i].bias);
  }
  write_document(
      file, kFormat,
      {{"description", description}, {"inputs", graph.inputs()}, {"layers", layers}, {"outputs", graph.outputs()}});
}

Model Model::load(const Path& file) {
  Model model{.name = file.stem().string()};
  read_document(file, kFormat, [&](const Json& json) {
    model.description = json.at("description");
    for (const Json& input : json.at("inputs")) model.graph.input(input);
    model.weights.resize(model.graph.inputs().size());
    for (const Json& layer : json.at("layers")) {
      const int index = model.graph.add(layer);
      LayerWeights& weights = model.weights.emplace_back();
      if (model.graph.weight_count(index) == 0) continue;
      weights.weight = from_halves(layer.at("weight"), model.graph.weight_count(index));
      weights.bias = from_halves(layer.at("bias"), model.graph.shape(index).channels);
    }
    for (const auto& [name, layer] : json.at("outputs").items()) model.graph.output(name, layer);
  });
  return model;
}

std::vector<std::string> shipped_models() { return {kDefaultModel, "heatmap"}; }

Model find_model(const std::string& name_or_file) {
  const bool shipped = std::ranges::count(shipped_models(), name_or_file) > 0;
  if (!shipped && !std::filesystem::exists(name_or_file)) {
    throw Error(std::format("no model or file is named \"{}\"; `gazemap models` lists the models", name_or_file));
  }
  Model model = Model::load(shipped ? data_file("models/" + name_or_file + ".gazemodel") : Path(name_or_file));
  const auto map = model.graph.outputs().find("map");
  if (map == model.graph.outputs().end() || model.graph.shape(map->second).channels != 1) {
    throw Error(std::format("{}: this model does not estimate gaze", name_or_file));
  }
  return model;
}

}  // namespace gazemap
