#include "core/base/statistics.h"
#include "core/evaluation/summary.h"
#include "tests/support/datasets.h"
#include "tests/support/files.h"
#include "ui/charts/report_page.h"

namespace gazemap::test {
namespace {

TEST(Statistics, MatchPublishedValues) {
  // Student's sleep data, for which R gives t = 4.0621 and a two-tailed p of 0.002833.
  const std::vector first{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0};
  const std::vector second{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4};
  EXPECT_NEAR(paired_t_test(first, second).t, 4.0621, 1e-4);
  EXPECT_NEAR(paired_t_test(first, second).p, 0.002833 / 2, 1e-6);
  EXPECT_NEAR(paired_t_test(second, first).p, 1 - 0.002833 / 2, 1e-6);
  EXPECT_DOUBLE_EQ(quantile({4, 1, 3, 2}, 0.95), 3.85);
  EXPECT_NEAR(rank_correlation({1, 2, 3, 4, 5}, {5, 6, 7, 8, 7}), 0.8208, 1e-4);
}

TEST(Evaluation, AveragesParticipantsAndNotSamples) {
  std::array<DatasetSample, 2> samples;
  samples[0].person = "many";
  samples[1].person = "few";
  std::vector<Trial> trials(3, {.sample = samples.data(), .error_deg = 2, .share_needed = 0.72F});
  trials.push_back({.sample = &samples[1], .error_deg = 10, .share_needed = 0.9F});
  trials.push_back({.sample = &samples[1], .error_deg = 10, .share_needed = 2});
  const Json summary = summarise(trials);
  EXPECT_EQ(summary["mean_deg"], 6);
  EXPECT_EQ(summary["regions"][7]["nominal"], 0.75);
  EXPECT_EQ(summary["regions"][7]["coverage"], 0.75);
}

TEST(Evaluation, MeasuresTheRegionsAndMissesThatTrackingShows) {
  const Scratch scratch;
  add_participant(scratch / "d", "p", 12);
  const Dataset dataset = Dataset::load(scratch / "d");
  const Model model = find_model("heatmap");
  std::vector<const DatasetSample*> samples;
  for (const DatasetSample& sample : dataset.participants[0].samples) samples.push_back(&sample);
  for (const Trial& trial : run_trials(model, dataset.folder, samples, {})) {
    const auto [gaze, target_px] = example_map(model, dataset.folder, *trial.sample);
    EXPECT_LT(cv::norm(target_px - trial.sample->look.target_px), 0.01);
    EXPECT_NEAR(
        trial.areas_cm2[7] / (gaze.region_75.area_px2() * Rig().screen_mm.area() / Rig().screen_px.area() / 100), 1,
        0.04);
    if (std::abs(trial.share_needed - 0.75) > 0.02) {
      EXPECT_EQ(trial.share_needed < 0.75, gaze.region_75.contains(target_px));
    }
    const cv::Point2d miss_mm = Rig().to_mm(gaze.map.point_px - target_px);
    EXPECT_LT(cv::norm(cv::Point2d(trial.miss_deg) - cv::Point2d(miss_mm.x, -miss_mm.y) * degrees(1 / 600.0)),
              0.35 * trial.error_deg);
  }
}

TEST(Evaluation, NeverTestsOnWhomItTrainedAndResumes) {
  const Scratch scratch;
  for (const int i : {1, 2, 3}) add_participant(scratch / "<b>", std::format("p{}", i), 2 * i, i);
  Dataset dataset = Dataset::load(scratch / "<b>");
  Recipe recipe = Recipe::find("regression").with_epochs(1);
  recipe.batch = 2;
  EvaluationJob job{.contenders = {{"<script>", recipe}}, .models_folder = scratch / "models"};
  std::map<std::string, int> trained;
  const StepProgress note = [&](const std::string& step, int /*done*/, int total) {
    if (step.ends_with("training")) trained[step.substr(10, 6)] = total;
  };
  const Evaluation first = evaluate(dataset, job, note);
  EXPECT_EQ(trained, (std::map<std::string, int>{{"fold 1", 10}, {"fold 2", 8}, {"fold 3", 6}}));
  EXPECT_THAT(ui::report_page(first), testing::Not(testing::ContainsRegex("<script|<b>|src=\"[^d]")));

  trained.clear();
  EXPECT_EQ(evaluate(dataset, job, note).report, first.report);
  EXPECT_TRUE(trained.empty());
  set_excluded(dataset.folder, dataset.participants[2], {1, 2}, true);
  evaluate(dataset, job, note);
  EXPECT_EQ(trained, (std::map<std::string, int>{{"fold 1", 8}, {"fold 2", 6}}));
  job.folds = 7;
  EXPECT_THAT([&] { evaluate(dataset, job, note); }, fails_with("the dataset has 3"));
}

}  // namespace
}  // namespace gazemap::test
