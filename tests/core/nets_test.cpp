#include "core/nets/architectures.h"
#include "tests/support/faces.h"
#include "tests/support/files.h"

namespace gazemap::test {
namespace {

TEST(Heatmap, IsThePapersTableOne) {
  // Channels, width and height, as the table lists them.
  const std::vector<std::tuple<Op, int, int, int, float>> table{
      {Op::kInput, 1, 100, 25, 0},    {Op::kConv, 16, 100, 25, 0}, {Op::kConv, 16, 100, 25, 0.25},
      {Op::kMaxPool, 16, 50, 12, 0},  {Op::kConv, 16, 50, 12, 0},  {Op::kConv, 16, 50, 12, 0.25},
      {Op::kMaxPool, 16, 25, 6, 0},   {Op::kConv, 16, 25, 6, 0},   {Op::kConv, 16, 25, 6, 0.25},
      {Op::kMaxPool, 16, 12, 3, 0},   {Op::kConv, 16, 12, 3, 0},   {Op::kConv, 16, 12, 3, 0.25},
      {Op::kUpsample, 16, 12, 6, 0},  {Op::kConv, 16, 12, 6, 0},   {Op::kConv, 16, 12, 6, 0.25},
      {Op::kUpsample, 16, 24, 12, 0}, {Op::kConv, 16, 24, 12, 0},  {Op::kConv, 16, 24, 12, 0.25},
      {Op::kUpsample, 16, 48, 24, 0}, {Op::kConv, 1, 48, 24, 0}};
  for (const Graph& graph : {make_architecture("heatmap"), find_model("heatmap").graph}) {
    ASSERT_EQ(graph.layers().size(), table.size());
    for (int i = 0; i < std::ssize(table); ++i) {
      const Layer& layer = graph.layers()[i];
      const Shape& shape = graph.shape(i);
      EXPECT_EQ(std::tuple(layer.op, shape.channels, shape.width, shape.height, layer.dropout), table[i])
          << "layer " << i;
      EXPECT_EQ(layer.relu, layer.op == Op::kConv && shape.channels == 16);
    }
    EXPECT_EQ(graph.parameter_count(), 25'825);
    EXPECT_NEAR(static_cast<double>(graph.flops()), 11.57e6, 0.005e6);
  }
}

TEST(Models, ShippedOnesHaveTheArchitecturesThatTheRecipesBuild) {
  for (const std::string name : {"heatmap", "heatmap-plus", "landmarks"}) {
    const Graph shipped = Model::load(data_file("models/" + name + ".gazemodel")).graph;
    EXPECT_EQ(shipped.flops(), make_architecture(name).flops());
    EXPECT_EQ(shipped.inputs()[0].views, make_architecture(name).inputs()[0].views);
  }
}

TEST(Models, OnnxRuntimeAndLibTorchAgree) {
  const FaceImage face = photograph(looking_at({300, 700}));
  for (const std::string name : {"heatmap", "heatmap-plus", "landmarks"}) {
    const Model model = Model::load(data_file("models/" + name + ".gazemodel"));
    for (const auto& [output, layer] : model.graph.outputs()) {
      const cv::Mat1f torch = make_torch_runner(model, output, Device::kCpu)->run(face, true);
      ASSERT_EQ(torch.size(), cv::Size(static_cast<int>(model.graph.shape(layer).count()), 2));
      EXPECT_LT(cv::norm(make_onnx_runner(model, output, 1)->run(face, true), torch, cv::NORM_INF | cv::NORM_RELATIVE),
                1e-4)
          << name;
    }
  }
}

TEST(Models, SavingChangesNothing) {
  const Scratch scratch;
  find_model("heatmap-plus").save(scratch / "copy");
  EXPECT_TRUE(read_file(scratch / "copy") == read_file(data_file("models/heatmap-plus.gazemodel")));
}

TEST(Models, DamageGivesAnErrorOrAModelThatRuns) {
  const Scratch scratch;
  const std::string whole = read_file(data_file("models/heatmap.gazemodel"));
  const FaceImage face = photograph(looking_at({300, 700}));
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 150; ++trial) {
    std::string bytes = whole;
    bytes[random.below(700)] = static_cast<char>(random.below(256));  // Where the structure is dense.
    if (trial % 10 == 0) bytes.resize(1 + random.below(bytes.size() - 1));
    try {
      EXPECT_EQ(make_onnx_runner(find_model(scratch.write("model", bytes)), "map", 1)->run(face, false).rows, 1);
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 30);
}

TEST(Models, WrongNamesAndKindsAreExplained) {
  EXPECT_THAT([] { find_model("heatmop"); }, fails_with("`gazemap models` lists"));
  EXPECT_THAT([] { find_model(data_file("models/landmarks.gazemodel")); }, fails_with("does not estimate gaze"));
}

}  // namespace
}  // namespace gazemap::test
