#include <onnx/checker.h>

#include "core/inference/onnx_export.h"
#include "core/nets/architectures.h"
#include "tests/support/faces.h"
#include "tests/support/files.h"

namespace gazemap::test {
namespace {

/// Channels, width and height, as the paper's tables list them.
std::vector<std::tuple<Op, int, int, int, float>> rows_of(const Graph& graph) {
  std::vector<std::tuple<Op, int, int, int, float>> rows;
  for (int i = 0; i < std::ssize(graph.layers()); ++i) {
    const Shape& shape = graph.shape(i);
    rows.emplace_back(graph.layers()[i].op, shape.channels, shape.width, shape.height, graph.layers()[i].dropout);
  }
  return rows;
}

TEST(Heatmap, IsThePapersTableOne) {
  const std::vector<std::tuple<Op, int, int, int, float>> table{
      {Op::kInput, 1, 100, 25, 0},    {Op::kConv, 16, 100, 25, 0}, {Op::kConv, 16, 100, 25, 0.25},
      {Op::kMaxPool, 16, 50, 12, 0},  {Op::kConv, 16, 50, 12, 0},  {Op::kConv, 16, 50, 12, 0.25},
      {Op::kMaxPool, 16, 25, 6, 0},   {Op::kConv, 16, 25, 6, 0},   {Op::kConv, 16, 25, 6, 0.25},
      {Op::kMaxPool, 16, 12, 3, 0},   {Op::kConv, 16, 12, 3, 0},   {Op::kConv, 16, 12, 3, 0.25},
      {Op::kUpsample, 16, 12, 6, 0},  {Op::kConv, 16, 12, 6, 0},   {Op::kConv, 16, 12, 6, 0.25},
      {Op::kUpsample, 16, 24, 12, 0}, {Op::kConv, 16, 24, 12, 0},  {Op::kConv, 16, 24, 12, 0.25},
      {Op::kUpsample, 16, 48, 24, 0}, {Op::kConv, 1, 48, 24, 0}};
  for (const Graph& graph : {make_architecture("heatmap"), find_model("heatmap").graph}) {
    EXPECT_EQ(rows_of(graph), table);
    for (const Layer& layer : graph.layers()) {
      EXPECT_EQ(layer.activation == Activation::kRelu, layer.op == Op::kConv && layer.channels == 16);
    }
    EXPECT_EQ(graph.parameter_count(), 25'825);
    EXPECT_NEAR(static_cast<double>(graph.flops()), 11.57e6, 0.005e6);
  }
}

TEST(Regression, IsThePapersTableTwo) {
  const std::vector<std::tuple<Op, int, int, int, float>> table{
      {Op::kInput, 1, 100, 25, 0},   {Op::kConv, 16, 100, 25, 0},   {Op::kConv, 16, 100, 25, 0.25},
      {Op::kMaxPool, 16, 50, 12, 0}, {Op::kConv, 16, 50, 12, 0},    {Op::kConv, 16, 50, 12, 0},
      {Op::kConv, 16, 50, 12, 0.25}, {Op::kMaxPool, 16, 25, 6, 0},  {Op::kConv, 16, 25, 6, 0},
      {Op::kConv, 16, 25, 6, 0},     {Op::kConv, 16, 25, 6, 0.5},   {Op::kMaxPool, 16, 12, 3, 0},
      {Op::kJoin, 576, 1, 1, 0},     {Op::kLinear, 512, 1, 1, 0.5}, {Op::kLinear, 128, 1, 1, 0.5},
      {Op::kLinear, 2 + 2, 1, 1, 0}};  // The angles, and their fixed spread.
  EXPECT_EQ(rows_of(make_architecture("regression")), table);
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
  for (Model model : {find_model("heatmap"), find_model("heatmap-plus"), find_model("litegaze-s"),
                      Model::load(data_file("models/landmarks.gazemodel"))}) {
    for (LayerWeights& layer : model.weights) layer.range.reset();
    for (const auto& [output, layer] : model.graph.outputs()) {
      const cv::Mat1f torch = make_torch_runner(model, output, Device::kCpu)->run(face, true);
      ASSERT_EQ(torch.size(), cv::Size(static_cast<int>(model.graph.shape(layer).count()), 2));
      EXPECT_LT(cv::norm(make_onnx_runner(model, output, 1)->run(face, true), torch, cv::NORM_INF | cv::NORM_RELATIVE),
                1e-4)
          << model.name;
    }
  }
}

TEST(Models, TheDefaultRunsInEightBitsAndAnswersAlmostAsInFloats) {
  Model model = find_model(kDefaultModel);
  GazeNetwork eight_bit(model, Device::kCpu, 1);
  for (LayerWeights& layer : model.weights) layer.range.reset();
  EXPECT_TRUE(to_onnx(model, true) == to_onnx(find_model(kDefaultModel)));  // Exports stay in floats.
  GazeNetwork floats(model, Device::kCpu, 1);
  Random random(1);
  for (int trial = 0; trial < 4; ++trial) {
    const Face face{.image = photograph(looking_at({random.uniform(0, 1680), random.uniform(0, 1050)}))};
    const double apart = cv::norm(eight_bit.observe(face).map.mean - floats.observe(face).map.mean);
    EXPECT_GT(apart, 1e-5);
    EXPECT_LT(apart, 0.01);
  }
}

TEST(Models, SavingChangesNothing) {
  const Scratch scratch;
  find_model("heatmap-plus").save(scratch / "copy");
  EXPECT_TRUE(Model::load(scratch / "copy").as_json() == find_model("heatmap-plus").as_json());
}

TEST(Models, Version1OpensWithItsRelusAndItsOffset) {
  const Model model = Model::load(Path(GAZEMAP_TEST_DATA) / "version1.gazemodel");
  EXPECT_EQ(std::ranges::count(model.graph.layers(), Activation::kRelu, &Layer::activation), 12);
  EXPECT_EQ(model.pitch_offset, 0.06);
  const FaceImage face = photograph(looking_at({300, 700}));
  const Observation seen = GazeNetwork(model, Device::kCpu, 1).observe({.image = face});
  const Slope truth =
      slope_of(face.view().view_from_camera * (Rig().point_in_camera_mm({300, 700}) - cv::Vec3d(0, 0, 540)));
  EXPECT_LT(cv::norm(seen.map.mean - truth), 0.15);
}

TEST(Models, PassOnnxsChecker) {
  for (const char* name : {"heatmap", "heatmap-plus", "litegaze-min"}) {
    onnx::ModelProto file;
    ASSERT_TRUE(file.ParseFromString(to_onnx(find_model(name))));
    EXPECT_NO_THROW(onnx::checker::check_model(file, true)) << name;
  }
}

TEST(Models, CudaWithoutAGpuIsAClearError) {
  if (available(Device::kAuto) == Device::kCuda) GTEST_SKIP() << "there is a GPU";
  EXPECT_EQ(make_runner(find_model("heatmap"), "map", Device::kAuto, 1)->device(), Device::kCpu);
  EXPECT_THAT([] { make_runner(find_model("heatmap"), "map", Device::kCuda, 1); }, fails_with("needs an NVIDIA GPU"));
}

TEST(Models, WrongNamesAndKindsAreExplained) {
  EXPECT_THAT([] { find_model("heatmop"); }, fails_with("`gazemap models` lists"));
  EXPECT_THAT([] { find_model(data_file("models/landmarks.gazemodel")); }, fails_with("does not estimate gaze"));
}

}  // namespace
}  // namespace gazemap::test
