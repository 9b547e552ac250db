#include "core/nets/architectures.h"

#include <format>

#include "core/base/error.h"
#include "core/nets/litegaze.h"

namespace gazemap {
namespace {

int conv_with_dropout(Graph& graph, int from, float dropout) {
  return graph.add({.op = Op::kConv,
                    .from = {from},
                    .channels = 16,
                    .kernel = 3,
                    .activation = Activation::kRelu,
                    .dropout = dropout});
}

/// Table 1 of Jha and Busso (2019).
Graph heatmap() {
  Graph graph;
  int x = graph.input({.views = {kEyeStrip}});
  const auto two_convs = [&] { x = conv_with_dropout(graph, graph.conv(x, 16), 0.25F); };
  for (int stage = 0; stage < 3; ++stage) {
    two_convs();
    x = graph.add({.op = Op::kMaxPool, .from = {x}});
  }
  for (const int widening : {1, 2, 2}) {
    two_convs();
    x = graph.add({.op = Op::kUpsample, .from = {x}, .size = {widening, 2}});
  }
  graph.output("map", graph.add({.op = Op::kConv, .from = {x}, .channels = 1, .kernel = 3}));
  return graph;
}

/// Table 2 of Jha and Busso. Two more outputs hold the spread, which is fixed after training.
Graph regression() {
  Graph graph;
  int x = graph.input({.views = {kEyeStrip}});
  for (const auto& [plain_convs, dropout] : {std::pair{1, 0.25F}, {2, 0.25F}, {2, 0.5F}}) {
    for (int i = 0; i < plain_convs; ++i) x = graph.conv(x, 16);
    x = graph.add({.op = Op::kMaxPool, .from = {conv_with_dropout(graph, x, dropout)}});
  }
  x = graph.join({x});
  for (const int units : {512, 128}) {
    x = graph.add(
        {.op = Op::kLinear, .from = {x}, .channels = units, .activation = Activation::kRelu, .dropout = 0.5F});
  }
  graph.output("gaze", graph.linear(x, gaze_output::kCount, Activation::kNone));
  return graph;
}

/// A residual network on a band that takes in the brows and the bridge of the nose, which tell the head's pose.
Graph heatmap_plus() {
  Graph graph;
  int eyes = graph.input({.views = {{.size_px = {112, 48}, .eye_gap_px = 64, .between_eyes_px = {55.5, 21.5}}}});
  eyes = graph.residual_block(graph.conv(graph.conv(eyes, 32, 5, 2), 48, 3, 2));
  const int lateral = graph.conv(eyes, 4, 1);  // Carries fine positions past the strides.
  eyes = graph.conv(graph.residual_block(graph.conv(eyes, 80, 3, 2)), 96, 3, 2);
  const int features = graph.linear(graph.join({eyes, lateral}), 192);
  graph.output("head", graph.linear(features, 2, Activation::kNone));

  const auto doubled = [&](int from) {
    return graph.add({.op = Op::kUpsample, .from = {from}, .size = {2, 2}, .bilinear = true});
  };
  int map =
      graph.add({.op = Op::kUnflatten, .from = {graph.linear(graph.linear(features, 96), 16 * 8 * 8)}, .size = {8, 8}});
  map = graph.add({.op = Op::kConv, .from = {graph.conv(doubled(map), 16)}, .channels = 1, .kernel = 3});
  graph.output("map", graph.add({.op = Op::kUpsample, .from = {map}, .size = {4, 4}, .bilinear = true}));
  return graph;
}

Graph landmarks() {
  Graph graph;
  int x = graph.input(
      {.views = {{.size_px = {64, 40}, .eye_gap_px = 32, .between_eyes_px = {31.5, 15.5}}}, .colour = true});
  x = graph.conv(graph.conv(graph.conv(x, 16, 5, 2), 32, 3, 2), 32);
  x = graph.conv(graph.residual_block(graph.conv(x, 48, 3, 2)), 64, 3, 2);
  graph.output("landmarks",
               graph.linear(graph.linear(graph.join({x}), 128), landmark_output::kCount, Activation::kNone));
  return graph;
}

}  // namespace

std::string gaze_output_name(const Graph& graph) {
  for (const auto& [name, layer] : graph.outputs()) {
    const Shape& shape = graph.shape(layer);
    if (name == "gaze" && shape == Shape{gaze_output::kCount} && graph.layers()[layer].op == Op::kLinear) return name;
    if (name == "map" && shape.channels == 1 && std::min(shape.height, shape.width) > 1) return name;
  }
  return {};
}

Graph make_architecture(const std::string& name) {
  if (name == "heatmap") return heatmap();
  if (name == "heatmap-plus") return heatmap_plus();
  if (name == "regression") return regression();
  if (name == "litegaze") return sub_network(SubnetChoice::largest()).graph;
  if (name == "landmarks") return landmarks();
  throw Error(std::format(
      "no architecture is named \"{}\"; choose heatmap, heatmap-plus, regression, litegaze or landmarks", name));
}

}  // namespace gazemap
