#include "core/evaluation/training_run.h"
#include "core/nets/architectures.h"
#include "core/synth/jobs.h"

#include "core/training/losses.h"
#include "tests/support/faces.h"
#include "tests/support/files.h"

namespace gazemap::test {
namespace {

TEST(Loss, MasksBothLabelAndOutput) {
  // A map that is all in one cell, once masked, is the label's own Gaussian. Their cross entropy is then that
  // Gaussian's entropy, plus half the squared miss in deviations.
  constexpr double kCell = 2 * kMapReach / 64;
  at::Tensor logits = at::full({1, 1, 64, 64}, -100.0);
  logits[0][0][40][20] = 0;
  const at::Tensor peak = at::tensor({-11.5 * kCell, 8.5 * kCell}, at::kFloat).unsqueeze(0);
  const double deviation = std::tan(radians(3));
  const double entropy = std::log(2 * std::numbers::pi * std::numbers::e * std::pow(deviation / kCell, 2));
  EXPECT_NEAR(masked_cross_entropy(logits, peak, 3).item<double>(), entropy, 0.01);
  EXPECT_NEAR(masked_cross_entropy(logits, peak + deviation, 3).item<double>(), entropy + 1, 0.01);
  EXPECT_TRUE(mean_slopes(logits).allclose(peak, 0, 1e-5));
}

TEST(TorchNet, FoldingBatchNormKeepsTheAnswer) {
  at::manual_seed(1);
  const Graph graph = make_architecture("landmarks");
  const Shape& shape = graph.shape(0);
  const std::vector inputs{at::randn({8, shape.channels, shape.height, shape.width})};
  TorchNet net(graph, {.batch_norm = true}, at::kCPU);
  for (int i = 0; i < 20; ++i) net.forward(inputs, TorchNet::Mode::kTrain);
  const TorchNet folded(Model{.graph = graph, .weights = net.weights()}, {}, at::kCPU);
  const auto answer = [&](const TorchNet& asked) {
    return asked.forward(inputs, TorchNet::Mode::kInfer).at("landmarks");
  };
  EXPECT_TRUE(answer(folded).allclose(answer(net), 1e-3, 1e-4));
}

TEST(Recipes, ThePapersSettingsAreOne) {
  const Recipe paper = Recipe::find("paper");
  EXPECT_EQ(std::tuple(paper.epochs, paper.learning_rate, paper.dropout, paper.batch_norm),
            std::tuple(150, 0.001, true, false));
  const Scratch scratch;
  EXPECT_THAT([&] { Recipe::find(scratch.write("r.json", R"({"epoch": 3})")); }, fails_with("no field \"epoch\""));
  EXPECT_THAT([&] { Recipe::find(scratch.write("r.json", R"({"batch": 1e30})")); }, fails_with("past two billion"));
}

TEST(Loss, AnglesAreYawAndPitchAndTheSpreadLearnsTheirMisses) {
  const cv::Vec3d look = rotation_y(-0.5) * rotation_x(0.3) * cv::Vec3d(0, 0, -1);
  const Slope slope = slope_of(look);
  const at::Tensor truth = at::tensor({slope.x, slope.y, 0.0, 0.0}, at::kFloat).unsqueeze(0);
  const auto loss_with = [&](double spread_rad) {
    const double log_spread = std::log(spread_rad / gaze_output::kSpreadUnitRad);
    const at::Tensor answer = at::tensor(
        {std::atan2(look[0], -look[2]) + 0.04, std::asin(look[1]) - 0.04, log_spread, log_spread}, at::kFloat);
    EXPECT_TRUE(angle_misses(answer.unsqueeze(0), truth).allclose(at::tensor({0.04F, -0.04F}), 0, 1e-6));
    return score({{"gaze", answer.unsqueeze(0)}}, truth, {}).loss.item<double>();
  };
  EXPECT_LT(loss_with(0.04), std::min(loss_with(0.035), loss_with(0.045)));
}

bool go_on(const TrainingProgress& /*progress*/) { return true; }

class Training : public testing::Test {
 protected:
  TrainingJob job(const std::string& recipe, int samples, double epochs) {
    synth::write_samples(pack(), scratch_ / "data", samples, 1, {});
    data_ = TrainingData::load({scratch_ / "data"});
    for (int i = 0; i < samples; ++i) data_.sets[0].samples[i].held_out = i >= samples * 9 / 10;
    TrainingJob made{
        .recipe = Recipe::find(recipe).with_epochs(epochs), .output = scratch_ / "model", .device = Device::kCpu};
    made.recipe.batch = 16;
    return made;
  }

  /// With a stop after four steps, and without.
  void expect_same_weights_when_resumed(const TrainingJob& resumed) {
    TrainingJob straight = resumed;
    straight.output = scratch_ / "straight";
    train_on(straight, data_, go_on);
    EXPECT_FALSE(train_on(resumed, data_, [](const TrainingProgress& now) { return now.images_done < 64; }).finished);
    TrainingJob other = resumed;
    other.recipe.learning_rate /= 2;
    EXPECT_THAT([&] { train_on(other, data_, go_on); }, fails_with("another recipe"));
    std::vector<std::int64_t> seen;
    EXPECT_TRUE(train_on(resumed, data_, [&](const TrainingProgress& now) {
                  return seen.emplace_back(now.images_done) > 0;
                }).finished);
    EXPECT_EQ(seen.front(), 80);
    EXPECT_TRUE(read_file(resumed.output) == read_file(straight.output));
    EXPECT_FALSE(std::filesystem::exists(resumed.checkpoint()));
  }

  Scratch scratch_;
  TrainingData data_;
};

TEST_F(Training, LearnsGaze) {
  TrainingJob learning = job("heatmap-plus", 600, 6);
  learning.recipe.augment = false;
  const TrainingOutcome outcome = train_on(learning, data_, go_on);
  EXPECT_GT(outcome.after.count, 40);
  EXPECT_LT(outcome.after.mean, 12.5);  // Always answering the mean scores about 17.
  EXPECT_EQ(find_model(learning.output).graph.flops(), make_architecture("heatmap-plus").flops());
  EXPECT_EQ(find_model(learning.output).pitch_offset, kRenderedPitchOffset);
}

TEST_F(Training, ResumesToTheSameWeights) {
  TrainingJob resumed = job("heatmap", 60, 3);
  resumed.recipe.dropout = true;
  expect_same_weights_when_resumed(resumed);
}

TEST_F(Training, ASupernetResumesToTheSameWeights) {
  TrainingJob resumed = job("litegaze-5-width", 60, 2);
  resumed.recipe.rows = 64;
  resumed.from_supernet = data_file("models/litegaze.supernet");
  expect_same_weights_when_resumed(resumed);
}

TEST_F(Training, TheRegressionBaselinesSpreadIsItsHeldOutError) {
  const TrainingJob baseline = job("regression", 100, 2);
  const HeldOutError error = train_on(baseline, data_, go_on).after;
  const auto runner = make_onnx_runner(find_model(baseline.output), "gaze", 1);
  for (const cv::Point2d target_px : {cv::Point2d(100, 100), {1500, 900}}) {
    const cv::Mat1f answer = runner->run(photograph(looking_at(target_px)), false);
    for (int axis = 0; axis < 2; ++axis) {
      EXPECT_NEAR(gaze_output::kSpreadUnitRad * std::exp(answer(gaze_output::kLogSpread + axis)),
                  error.rms_rad.at(axis), 1e-3);
    }
  }
}

TEST_F(Training, RealSamplesKeepAQuarterOfAMixAndEndTheOffset) {
  TrainingJob tuning = job("tune", 200, 1);
  for (const int i : {0, 1, 2, 3, 4, 5, 199}) data_.sets[0].samples[i].real = true;
  EXPECT_EQ(std::ranges::count_if(data_.to_learn_from(), [](const SampleRef& item) { return item.sample->real; }), 60);
  EXPECT_EQ(data_.held_out().size(), 1);
  tuning.from_model = find_model("litegaze-min");
  EXPECT_TRUE(train_on(tuning, data_, go_on).before);
  EXPECT_EQ(find_model(tuning.output).pitch_offset, 0);
}

TEST_F(Training, LabelsMatchTheShippedNetworksWhenMirroredToo) {
  const Recipe recipe = job("heatmap-plus", 60, 1).recipe;
  for (const char* name : {"heatmap-plus", "litegaze-xs"}) {
    const Model model = find_model(name);
    SampleSource examples(data_.to_learn_from(), model.graph, recipe);
    EXPECT_LT(held_out_error(model, examples, Device::kCpu).mean, 10);  // A wrong sign would nearly double it.
  }
}

}  // namespace
}  // namespace gazemap::test
