#include <opencv2/imgproc.hpp>

#include "core/base/statistics.h"
#include "core/search/evolution.h"
#include "core/search/family.h"
#include "tests/support/faces.h"
#include "tests/support/files.h"

namespace gazemap::test {
namespace {

double flops_of(const SubnetChoice& choice) { return static_cast<double>(sub_network(choice).graph.flops()); }

/// Only wide kernels in the second stage and depth in the fourth help.
double made_up_error(const SubnetChoice& choice) {
  return 6 - 0.1 * (choice.stages[1][0].kernel + choice.stages[1][1].kernel) -
         0.3 * static_cast<double>(choice.stages[3].size());
}

TEST(Search, LearnsWhatMattersAndSpendsTheBudgetOnIt) {
  std::mt19937_64 engine(1);
  std::vector<MeasuredSubnet> measured(300);
  for (auto& [choice, error_deg] : measured) error_deg = made_up_error(choice = SubnetChoice::random({}, 0.5, engine));
  const Predictor predictor = Predictor::fit(std::span(measured).subspan(50));
  std::vector<double> truth;
  std::vector<double> predicted;
  for (const auto& [choice, error_deg] : std::span(measured).first(50)) {
    truth.push_back(error_deg);
    predicted.push_back(predictor.error_deg(choice));
  }
  EXPECT_GT(rank_correlation(truth, predicted), 0.9);
  const CostLimit limit{[](const Graph& graph) { return static_cast<double>(graph.flops()); }, 62e6};
  const SubnetChoice evolved = evolutionary_search(predictor, limit);
  EXPECT_DOUBLE_EQ(made_up_error(evolved), made_up_error(SubnetChoice::largest()));
  EXPECT_LE(predictor.error_deg(evolved), predictor.error_deg(random_search(predictor, limit)));
}

TEST(Search, AnyBudgetIsKeptAndMostlyUsed) {
  Random random(1);
  std::vector<double> budgets{40.21e6, 41e6, 186.9e6, 187e6};
  for (int i = 0; i < 6; ++i) budgets.push_back(random.uniform(41e6, 186e6));
  for (const double budget : budgets) {
    const double flops = flops_of(LiteGazeFamily::shipped().search({budget}, {}));
    EXPECT_LE(flops, budget);
    EXPECT_GE(flops, 0.85 * budget);
  }
  EXPECT_EQ(LiteGazeFamily::shipped().search({1e12}, {}), SubnetChoice::largest());
  EXPECT_EQ(LiteGazeFamily::shipped().search(Budget::parse("100000ms"), {}), SubnetChoice::largest());
  EXPECT_THAT([] { find_model("litegaze:30M"); }, fails_with("from 40.21M to 186.97M"));
  EXPECT_THAT([] { find_model("litegaze:0.001ms"); },
              fails_with("no network is that fast on this machine; budgets run from"));
}

TEST(Search, ReadsBudgetsAsPeopleTypeThem) {
  for (const char* text : {"75M", "75m", "75 M", "0.075G", "0,075G", "75000000", "75e6", "75 MFLOPS"}) {
    EXPECT_DOUBLE_EQ(Budget::parse(text).most, 75e6) << text;
    EXPECT_EQ(Budget::parse(text).unit, Budget::Unit::kFlops);
  }
  EXPECT_EQ(Budget::parse("2.5 ms").unit, Budget::Unit::kMilliseconds);
  for (const char* text : {"", "M", "75MB", "nanM", "infG"})
    EXPECT_THAT([&] { Budget::parse(text); }, fails_with("is not a budget"));
}

TEST(Search, TheNamedSizesFitTheirBudgetsAndTheFilesTheirLimit) {
  std::map<std::string, double> flops;
  for (const Model& model : shipped_models()) flops[model.name] = static_cast<double>(model.graph.flops());
  for (const auto& [name, budget] : {std::pair{"xs", 60e6}, {"s", 90e6}, {"m", 120e6}, {"l", 150e6}}) {
    EXPECT_THAT(flops.at(std::string("litegaze-") + name) / budget, testing::AllOf(testing::Ge(0.85), testing::Le(1)));
  }
  EXPECT_EQ(flops.at("litegaze-min"), flops_of(SubnetChoice::smallest()));
  EXPECT_EQ(flops.at("litegaze-max"), flops_of(SubnetChoice::largest()));
  const Path supernet = data_file("models/litegaze.supernet");
  EXPECT_LT(std::filesystem::file_size(supernet) + std::filesystem::file_size(Survey::file_for(supernet)), 20'000'000);
}

TEST(Search, ASurveyOfOtherWeightsIsRefused) {
  const Scratch scratch;
  std::filesystem::copy_file(data_file("models/litegaze.supernet"), scratch / "my.supernet");
  const std::string name = (scratch / "my.supernet").string();
  EXPECT_THAT([&] { find_model(name); }, fails_with("choose one"));
  EXPECT_THAT([&] { find_model(name + ":xs"); }, fails_with("`gazemap survey`"));
  Survey survey = LiteGazeFamily::shipped().survey();
  survey.fingerprint[0] ^= 1;
  survey.save(scratch / "my.survey");
  EXPECT_THAT([&] { find_model(name + ":xs"); }, fails_with("of other weights"));
}

TEST(Search, LiteGazeIsLessSureOfAWorsePicture) {
  GazeNetwork network(find_model("litegaze-xs"), Device::kCpu, 1);
  Face face{.image = photograph(looking_at({500, 400}))};
  const cv::Vec2d sharp = network.observe(face).map.variance;
  cv::GaussianBlur(face.image.bgr, face.image.bgr, {}, 6);
  EXPECT_GT(network.observe(face).map.variance[0], 2 * sharp[0]);
}

}  // namespace
}  // namespace gazemap::test
