#include "core/nets/litegaze.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "core/nets/architectures.h"

namespace gazemap {
namespace {

using enum Activation;

struct Stage {
  int width, stride;
  Activation activation;
  bool squeeze_excite;
};

/// MobileNetV3, as once-for-all (Cai et al. 2020) makes it elastic.
constexpr std::array<Stage, SubnetChoice::kStages> kStages{{{24, 2, kRelu, false},
                                                            {40, 2, kRelu, true},
                                                            {80, 2, kHardSwish, false},
                                                            {112, 1, kHardSwish, true},
                                                            {160, 2, kHardSwish, true}}};

/// The eyes sit in the middle of the upper half, so that early training can leave out the lower one.
constexpr InputView kFaceView{.size_px = {128, 128}, .eye_gap_px = 76, .between_eyes_px = {63.5, 35.5}};

/// The nearest multiple of 8 that loses at most a tenth.
int rounded_channels(int channels) {
  const int nearest = (channels + 4) / 8 * 8;
  return 10 * nearest < 9 * channels ? nearest + 8 : nearest;
}

int add_plain_linear(Graph& graph, int from, int channels, Activation activation) {
  return graph.add({.op = Op::kLinear, .from = {from}, .channels = channels, .activation = activation, .plain = true});
}

int add_depthwise(Graph& graph, int from, int kernel, int stride, Activation activation) {
  return graph.add({.op = Op::kDepthwise,
                    .from = {from},
                    .channels = graph.shape(from).channels,
                    .kernel = kernel,
                    .stride = stride,
                    .activation = activation});
}

int add_block(SubNetwork& net, int from, const Stage& stage, SubnetChoice::Block block, bool first) {
  Graph& graph = net.graph;
  SubNetwork::BlockLayers& layers = net.blocks.emplace_back();
  const int wide = rounded_channels(graph.shape(from).channels * block.expansion);
  layers.expand = graph.conv(from, wide, 1, 1, stage.activation);
  int x = layers.depthwise =
      add_depthwise(graph, layers.expand, block.kernel, first ? stage.stride : 1, stage.activation);
  if (stage.squeeze_excite) {
    layers.squeeze =
        add_plain_linear(graph, graph.add({.op = Op::kMean, .from = {x}}), rounded_channels(wide / 4), kRelu);
    layers.excite = add_plain_linear(graph, layers.squeeze, wide, kHardSigmoid);
    x = graph.add({.op = Op::kScale, .from = {x, layers.excite}});
  }
  layers.project = graph.conv(x, stage.width, 1, 1, kNone);
  return first ? layers.project : graph.add({.op = Op::kAdd, .from = {layers.project, from}});
}

SubnetChoice uniform_choice(int depth, SubnetChoice::Block block) {
  SubnetChoice choice;
  choice.stages.fill(std::vector(depth, block));
  return choice;
}

}  // namespace

SubnetChoice SubnetChoice::smallest() { return uniform_choice(2, {.kernel = 3, .expansion = 3}); }
SubnetChoice SubnetChoice::largest() { return uniform_choice(kMaxDepth, {.kernel = 7, .expansion = 6}); }

SubnetChoice SubnetChoice::random(const SearchSpace& space, double lean, std::mt19937_64& engine) {
  const auto pick = [&](const std::vector<int>& options) {
    return options[std::binomial_distribution<size_t>(options.size() - 1, std::clamp(lean, 0.0, 1.0))(engine)];
  };
  SubnetChoice choice;
  for (auto& blocks : choice.stages) {
    blocks.resize(pick(space.depths));
    for (Block& block : blocks) block = {.kernel = pick(space.kernels), .expansion = pick(space.expansions)};
  }
  return choice;
}

std::string SubnetChoice::code() const {
  std::string text;
  for (const auto& blocks : stages) {
    if (!text.empty()) text += '-';
    for (const Block& block : blocks) text += std::format("{}{}", block.kernel, block.expansion);
  }
  return text;
}

std::optional<SubnetChoice> SubnetChoice::from_code(const std::string& code) {
  const SearchSpace space;
  if (std::ranges::count(code, '-') != kStages - 1) return std::nullopt;
  SubnetChoice choice;
  size_t stage = 0;
  for (const auto digits : std::views::split(code, '-')) {
    if (digits.size() % 2 != 0 || std::ranges::count(space.depths, std::ssize(digits) / 2) == 0) return std::nullopt;
    for (int i = 0; i < std::ssize(digits); i += 2) {
      const Block block{.kernel = digits[i] - '0', .expansion = digits[i + 1] - '0'};
      if (std::ranges::count(space.kernels, block.kernel) == 0) return std::nullopt;
      if (std::ranges::count(space.expansions, block.expansion) == 0) return std::nullopt;
      choice.stages.at(stage).push_back(block);
    }
    ++stage;
  }
  return choice;
}

std::optional<SubnetChoice> SubnetChoice::of(const Graph& graph) {
  std::string code;
  int width = 0;
  for (int i = 0; i < std::ssize(graph.layers()); ++i) {
    const Layer& layer = graph.layers()[i];
    if (layer.op != Op::kDepthwise) continue;
    const Layer& expand = graph.layers()[layer.from[0]];
    if (expand.op != Op::kConv || expand.kernel != 1) continue;
    const int narrow = graph.shape(expand.from[0]).channels;
    // A stage's first block changes the width, so that shows only at its second: the dash goes before the first.
    if (width != 0 && narrow != width && code.size() > 2) code.insert(code.size() - 2, "-");
    width = narrow;
    code += std::format("{}{}", layer.kernel, layer.channels / narrow);
  }
  return from_code(code);
}

SubNetwork sub_network(const SubnetChoice& choice) {
  SubNetwork net;
  Graph& graph = net.graph;
  int left_out = 0;
  const auto number_new_layers = [&] {
    while (net.counterparts.size() < graph.layers().size())
      net.counterparts.push_back(static_cast<int>(net.counterparts.size()) + left_out);
  };
  int x = graph.conv(graph.input({.views = {kFaceView}, .colour = true}), 16, 3, 2, kHardSwish);
  x = graph.add({.op = Op::kAdd, .from = {graph.conv(add_depthwise(graph, x, 3, 1, kRelu), 16, 1, 1, kNone), x}});
  for (size_t stage = 0; stage < kStages.size(); ++stage) {
    const auto& blocks = choice.stages.at(stage);
    int before = x;
    for (size_t i = 0; i < blocks.size(); ++i) {
      before = x;
      x = add_block(net, x, kStages.at(stage), blocks[i], i == 0);
    }
    number_new_layers();
    // All blocks after a stage's first have as many layers as its last.
    left_out += (x - before) * (SubnetChoice::kMaxDepth - static_cast<int>(blocks.size()));
  }
  x = graph.add({.op = Op::kMean, .from = {graph.conv(x, 960, 1, 1, kHardSwish)}});
  graph.output("gaze", graph.linear(add_plain_linear(graph, x, 1280, kHardSwish), gaze_output::kCount, kNone));
  number_new_layers();
  return net;
}

}  // namespace gazemap
