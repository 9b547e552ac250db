// The parts of a training step.

#include <ATen/Parallel.h>

#include "core/nets/architectures.h"
#include "core/nets/fused_conv.h"
#include "core/nets/supernet.h"
#include "core/training/example_pool.h"
#include "core/training/optimiser.h"
#include "tests/support/files.h"

namespace gazemap::test {
namespace {

testing::AssertionResult agree(const at::Tensor& actual, const at::Tensor& expected, double share) {
  const auto miss = ((actual.cpu() - expected).norm() / expected.norm()).item<double>();
  return miss <= share ? testing::AssertionSuccess() : testing::AssertionFailure() << "they differ by " << miss;
}

/// The gradients of a fixed random mix of the outputs, which come after them in the list.
std::vector<at::Tensor> gradients_and_outputs(const std::vector<at::Tensor>& outputs,
                                              const std::vector<at::Tensor>& of) {
  at::manual_seed(7);
  at::Tensor mix = outputs[0].new_zeros({});
  for (const at::Tensor& output : outputs) mix = mix + (output * at::randn(output.sizes()).to(output.device())).sum();
  mix.backward();
  std::vector<at::Tensor> list;
  list.reserve(of.size() + outputs.size());
  for (const at::Tensor& tensor : of) list.push_back(std::exchange(tensor.mutable_grad(), {}));
  list.insert(list.end(), outputs.begin(), outputs.end());
  return list;
}

TEST(FusedConv, HasLibTorchsValuesAndGradientsAtAnySize) {
  if (!can_fuse({.op = Op::kConv, .channels = 8}, 8)) GTEST_SKIP() << "this CPU has no AVX2";
  std::mt19937_64 engine(1);
  const auto up_to = [&](int most) { return 1 + static_cast<int>(engine() % most); };
  for (int trial = 0; trial < 200; ++trial) {
    at::manual_seed(trial);
    at::set_num_threads(up_to(3));
    const int kernel = 2 * up_to(4) - 1;
    const int stride = kernel == 1 ? 1 : up_to(2);
    const int channels = 8 * up_to(7);
    const int groups = kernel == 1 ? 1 : channels;
    const int outputs = kernel == 1 ? 8 * up_to(7) : channels;
    const at::Tensor raw = (2 * at::randn({up_to(4), channels, up_to(12), up_to(20)})).requires_grad_();
    const at::Tensor weight = at::randn({outputs, channels / groups, kernel, kernel}).requires_grad_();
    std::vector leaves{raw, weight};
    Deferred input{raw};
    at::Tensor finished = raw;
    if (trial % 4 != 0) {
      const at::Tensor terms = leaves.emplace_back(at::randn({2, channels}).requires_grad_());
      input = {raw, terms, static_cast<Activation>(trial % 4)};
      finished = raw * terms[0].view({-1, 1, 1}) + terms[1].view({-1, 1, 1});
      if (input.activation == Activation::kRelu) finished = finished.relu();
      if (input.activation == Activation::kHardSwish) finished = at::hardswish(finished);
    }
    const at::Tensor plain = at::conv2d(finished, weight, {}, stride, kernel / 2, 1, groups);
    const auto expected = gradients_and_outputs(
        {finished, plain, at::stack({plain.sum({0, 2, 3}), plain.square().sum({0, 2, 3})})}, leaves);
    const auto [fused, sums] = fused_conv(input, weight, stride);
    const auto actual = gradients_and_outputs({input.finished(), fused, sums}, leaves);
    for (size_t i = 0; i < actual.size(); ++i) ASSERT_TRUE(agree(actual[i], expected[i], 1e-4)) << trial << ", " << i;
  }
}

TEST(FusedConv, TrainsANetworkAsLibTorchsLayersDo) {
  at::manual_seed(1);
  const at::Tensor pictures = at::randn({8, 3, 64, 128});
  const Supernet supernet = Supernet::load(data_file("models/litegaze.supernet"), false, at::kCPU);
  std::mt19937_64 engine(1);
  const SubnetChoice choice = SubnetChoice::random({}, 0.4, engine);
  const Model folded = supernet.extract(choice, pictures);
  for (const bool batch_norm : {true, false}) {
    const auto outcome = [&](bool fused) {
      const TorchNet source = batch_norm ? supernet.part(choice) : TorchNet(folded, {}, at::kCPU);
      // LiteGaze has no dropout, so asking for it only keeps the layers apart.
      const TorchNet net(source.graph(), {.dropout = !fused}, source.tensors());
      std::vector<at::Tensor> leaves;
      for (const auto& parameter : net.parameters()) leaves.push_back(parameter.tensor);
      auto gradients = gradients_and_outputs({net.forward({pictures}, TorchNet::Mode::kTrain).at("gaze")}, leaves);
      for (at::Tensor& gradient : gradients) gradient = gradient.flatten();
      return std::pair(at::cat(gradients), net.forward({pictures}, TorchNet::Mode::kInfer).at("gaze"));
    };
    const auto [gradients, later_answers] = outcome(true);
    const auto [expected_gradients, expected_answers] = outcome(false);
    EXPECT_TRUE(agree(gradients, expected_gradients, 0.02));  // Rounding moves a few values across a ReLU's corner.
    EXPECT_TRUE(agree(later_answers, expected_answers, 1e-3));
  }
}

TEST(ExamplePool, DrawsWholeExamplesFromTheNewestUntilTheyEnd) {
  constexpr int kBatch = 16;
  constexpr int kKept = 40;
  constexpr int kAll = 200;
  const Graph graph = make_architecture("heatmap");
  const auto length = static_cast<std::uint32_t>(4 + graph.shape(0).count());
  std::string bytes;
  for (int i = 0; i < kAll; ++i) {
    const Bytes halves = to_halves(std::vector(length, static_cast<float>(i)));
    const auto count = std::bit_cast<std::array<char, 4>>(length);
    bytes.append(count.begin(), count.end()).append(halves.begin(), halves.end());
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(fmemopen(bytes.data(), bytes.size(), "rb"), std::fclose);
  ExamplePool pool(graph, {.batch = kBatch}, std::int64_t{2} * length * kKept, stream.get());
  const auto drain = [&] {
    for (std::int64_t before = 0; before < kAll + 1; before = pool.received()) {
      const Batch batch = pool.take(0, 0, kBatch, torch_device(Device::kAuto));
      ASSERT_GE(pool.received() - before, kBatch / ExamplePool::kMostUses);
      ASSERT_EQ(batch.inputs.at(0).sizes(), at::IntArrayRef({kBatch, 1, 25, 100}));
      const at::Tensor numbers = batch.truth.slice(1, 0, 1);
      EXPECT_TRUE(batch.inputs[0].flatten(1).eq(numbers).all().item<bool>());
      EXPECT_GE(numbers.min().item<int>(), pool.received() - kKept);
      EXPECT_LT(numbers.max().item<int>(), pool.received());
    }
  };
  EXPECT_THAT(drain, fails_with("ended early"));
  EXPECT_GT(pool.received(), kAll - kBatch);
}

TEST(Optimiser, MuonMovesEachMatrixAgainstItsGradientWithEvenSingularValues) {
  at::manual_seed(1);
  const at::Device device = torch_device(Device::kAuto);
  std::vector<TorchNet::Parameter> parameters;
  std::vector<at::Tensor> gradients;
  for (const std::vector<std::int64_t>& sizes : {std::vector<std::int64_t>{48, 8, 1, 1}, {12, 40}, {6, 3, 3, 3}}) {
    const at::Tensor& weights = parameters.emplace_back(at::zeros(sizes, device).requires_grad_(), true).tensor;
    weights.mutable_grad() = gradients.emplace_back(at::randn(sizes).to(device) * parameters.size()).clone();
  }
  Optimiser(parameters, {.learning_rate = 1, .anneal = false}, false).step(parameters, 0, 1);
  for (size_t i = 0; i < parameters.size(); ++i) {
    const at::Tensor moved = parameters[i].tensor.detach().flatten(1).cpu();
    const auto [left, values, right] = at::linalg_svd(gradients[i].flatten(1).cpu(), false);
    const double size = -0.2 * std::sqrt(std::max(moved.size(0), moved.size(1)));
    EXPECT_TRUE(left.t().mm(moved / size).mm(right.t()).allclose(at::eye(values.size(0)), 0, 0.35)) << i;
  }
}

}  // namespace
}  // namespace gazemap::test
