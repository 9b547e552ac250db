#include "core/nets/architectures.h"
#include "core/synth/jobs.h"
#include "core/training/examples.h"
#include "core/training/losses.h"
#include "core/training/trainer.h"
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
  for (int i = 0; i < 20; ++i) net.forward(inputs, true);
  TorchNet folded(Model{.graph = graph, .weights = net.weights()}, at::kCPU);
  EXPECT_TRUE(folded.forward(inputs, false).back().allclose(net.forward(inputs, false).back(), 1e-3, 1e-4));
}

TEST(Recipes, ThePapersSettingsAreOne) {
  const Recipe paper = Recipe::find("paper");
  EXPECT_EQ(std::tuple(paper.epochs, paper.learning_rate, paper.dropout, paper.batch_norm),
            std::tuple(150, 0.001, true, false));
  const Scratch scratch;
  EXPECT_THAT([&] { Recipe::find(scratch.write("r.json", R"({"epoch": 3})")); }, fails_with("no field \"epoch\""));
}

class Training : public testing::Test {
 protected:
  TrainingJob job(const std::string& recipe, int samples, double epochs) {
    synth::write_samples(pack(), scratch_ / "data", samples, 1, {});
    TrainingJob made{.recipe = Recipe::find(recipe),
                     .data = {SampleSet::load(scratch_ / "data")},
                     .output = scratch_ / "model",
                     .device = Device::kCpu};
    for (int i = 0; i < samples; ++i) made.data[0].samples[i].held_out = i >= samples * 9 / 10;
    made.recipe.epochs = epochs;
    made.recipe.batch = 16;
    return made;
  }

  Scratch scratch_;
};

TEST_F(Training, LearnsGaze) {
  TrainingJob learning = job("heatmap-plus", 600, 6);
  learning.recipe.augment = false;
  const TrainingResult result = train(learning, [](const TrainingProgress&) { return true; });
  EXPECT_GT(result.held_out_count, 40);
  EXPECT_LT(result.held_out_error, 12.5);  // Always answering the mean scores about 17.
  EXPECT_EQ(find_model(learning.output).graph.flops(), make_architecture("heatmap-plus").flops());
}

TEST_F(Training, ResumesToTheSameWeights) {
  TrainingJob resumed = job("heatmap", 60, 3);
  resumed.recipe.dropout = true;
  TrainingJob straight = resumed;
  straight.output = scratch_ / "straight";
  train(straight, [](const TrainingProgress&) { return true; });

  EXPECT_FALSE(train(resumed, [](const TrainingProgress& now) { return now.images_done < 64; }).finished);
  TrainingJob other = resumed;
  other.recipe.learning_rate /= 2;
  EXPECT_THAT([&] { train(other, {}); }, fails_with("another recipe"));
  std::vector<int> seen;
  EXPECT_TRUE(
      train(resumed, [&](const TrainingProgress& now) { return seen.emplace_back(now.images_done) > 0; }).finished);
  EXPECT_EQ(seen.front(), 80);
  EXPECT_TRUE(read_file(resumed.output) == read_file(straight.output));
  EXPECT_FALSE(std::filesystem::exists(resumed.checkpoint()));
}

TEST_F(Training, LabelsMatchTheShippedNetworkWhenMirroredToo) {
  const TrainingJob data = job("heatmap-plus", 60, 1);
  TorchNet net(find_model("heatmap-plus"), at::kCPU);
  std::vector<float> errors;
  Random random(1);
  for (const Sample& sample : data.data[0].samples) {
    if (!can_learn_from(net.graph(), sample)) continue;
    const Example example = make_example(net.graph(), data.data[0], sample, data.recipe, random);
    std::vector<at::Tensor> inputs;
    for (const auto& values : example.inputs) {
      const Shape& shape = net.graph().shape(static_cast<int>(inputs.size()));
      inputs.push_back(at::tensor(values).view({-1, shape.channels, shape.height, shape.width}));
    }
    errors.push_back(score(net.graph(), net.forward(inputs, false), at::tensor(example.truth).unsqueeze(0), data.recipe)
                         .errors.item<float>());
  }
  EXPECT_LT(at::tensor(errors).mean().item<double>(), 10);  // A wrong sign would nearly double it.
}

}  // namespace
}  // namespace gazemap::test
