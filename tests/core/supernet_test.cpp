#include "core/nets/supernet.h"

#include <gmock/gmock.h>

namespace gazemap::test {
namespace {

at::Tensor answers(const TorchNet& net, const at::Tensor& pictures) {
  return net.forward({pictures}, TorchNet::Mode::kInfer).at("gaze");
}

Supernet trained() { return Supernet::load(data_file("models/litegaze.supernet"), false, at::kCPU); }

at::Tensor noise() {
  at::manual_seed(1);
  return at::randn({6, 3, 128, 128});
}

TEST(LiteGaze, SpansThePapersFlops) {
  EXPECT_NEAR(static_cast<double>(sub_network(SubnetChoice::smallest()).graph.flops()), 40.20e6, 40.20e6 * 0.0005);
  EXPECT_NEAR(static_cast<double>(sub_network(SubnetChoice::largest()).graph.flops()), 186.98e6, 186.98e6 * 0.0005);
}

TEST(LiteGaze, AnyChoiceComesBackFromItsCodeAndItsGraphAndHasItsLayersInTheLargest) {
  const Graph largest = sub_network(SubnetChoice::largest()).graph;
  std::mt19937_64 engine(1);
  for (int trial = 0; trial < 60; ++trial) {
    const SubnetChoice choice = SubnetChoice::random({}, trial / 59.0, engine);
    const SubNetwork net = sub_network(choice);
    EXPECT_EQ(SubnetChoice::from_code(choice.code()), choice);
    EXPECT_EQ(SubnetChoice::of(net.graph), choice) << choice.code();
    for (int i = 0; i < std::ssize(net.counterparts); ++i) {
      ASSERT_EQ(net.graph.layers()[i].op, largest.layers().at(net.counterparts[i]).op);
      ASSERT_EQ(net.graph.shape(i).width, largest.shape(net.counterparts[i]).width);
    }
  }
  for (const char* code : {"", "3333-3333-3333-3333", "33-3333-3333-3333-3333", "3533-3333-3333-3333-3333", "----"}) {
    EXPECT_FALSE(SubnetChoice::from_code(code)) << code;
  }
}

TEST(Supernet, AnExtractedNetworkAnswersAsTheSupernetSetToIt) {
  const Supernet supernet = trained();
  const at::Tensor pictures = noise();
  std::mt19937_64 engine(2);
  std::vector<at::Tensor> seen;
  for (const double lean : {0.0, 0.4, 0.7, 1.0}) {
    const SubnetChoice choice = SubnetChoice::random({}, lean, engine);
    const at::Tensor shared = answers(supernet.part(choice, pictures), pictures);
    EXPECT_TRUE(
        answers(TorchNet(supernet.extract(choice, pictures), {}, at::kCPU), pictures).allclose(shared, 1e-3, 1e-4));
    for (const at::Tensor& other : seen) EXPECT_FALSE(other.allclose(shared, 1e-3, 1e-4));
    seen.push_back(shared);
  }
}

TEST(Supernet, StartsWithEveryNetworkEqualToTheSmallest) {
  const at::Tensor pictures = noise();
  const Supernet supernet(false, at::kCPU);
  const at::Tensor smallest = answers(supernet.part(SubnetChoice::smallest(), pictures), pictures);
  EXPECT_GT(smallest.std(0).min().item<float>(), 1e-3);
  EXPECT_TRUE(answers(supernet.part(SubnetChoice::largest(), pictures), pictures).allclose(smallest, 1e-3, 1e-4));
}

TEST(Supernet, RankingSortsChannelsByL1NormAndKeepsTheAnswer) {
  Supernet supernet = trained();
  const at::Tensor pictures = noise();
  const at::Tensor before = answers(supernet.part(SubnetChoice::largest(), pictures), pictures);
  supernet.rank_channels();
  EXPECT_TRUE(answers(supernet.part(SubnetChoice::largest(), pictures), pictures).allclose(before, 1e-3, 1e-4));
  for (const auto& block : sub_network(SubnetChoice::largest()).blocks) {
    EXPECT_LT(supernet.whole().tensors()[block.project].weight.abs().sum(0).flatten().diff().max().item<float>(), 1e-4);
  }
}

TEST(Supernet, SmallKernelsGoThroughLearnedTransforms) {
  const Supernet supernet = trained();
  for (const auto& block : sub_network(SubnetChoice::largest()).blocks) {
    const auto& transforms = supernet.whole().tensors()[block.depthwise].transforms;
    ASSERT_EQ(transforms.size(), 2);
    EXPECT_FALSE(transforms[0].allclose(at::eye(25), 0, 1e-3));
    EXPECT_FALSE(transforms[1].allclose(at::eye(9), 0, 1e-3));
  }
}

}  // namespace
}  // namespace gazemap::test
