#include <QTest>

#include "core/dataset/dataset.h"
#include "core/synth/jobs.h"
#include "tests/support/faces.h"
#include "tests/support/files.h"

namespace gazemap::test {
namespace {

using testing::HasSubstr;

class TrainingCommands : public testing::Test {
 protected:
  /// The shipped head is held out under its own name.
  static synth::FacePack trainee() {
    synth::FacePack renamed = pack();
    renamed.heads[0].person = "trainee";
    return renamed;
  }

  std::string samples(int count) const {
    synth::write_samples(trainee(), scratch_ / "data", count, 1, {});
    return scratch_ / "data";
  }

  Scratch scratch_;
};

using IsolatedMpi = TrainingCommands;

TEST_F(TrainingCommands, TrainingResumesAfterAKill) {
  const std::vector<std::string> arguments{"train", samples(100), "--recipe", "heatmap", "--epochs",
                                           "30",    "--threads",  "1",        "-o",      scratch_ / "mine"};
  const auto process = start_program(GAZEMAP_PROGRAM, arguments);
  ASSERT_TRUE(QTest::qWaitFor([&] { return std::filesystem::exists(scratch_ / "mine.checkpoint"); }, 60'000));
  process->kill();
  process->waitForFinished();
  EXPECT_THAT(gazemap(arguments).err, HasSubstr("resuming"));
  EXPECT_EQ(find_model(scratch_ / "mine").graph.parameter_count(), 25'825);
}

TEST_F(IsolatedMpi, TwoRanksLearnWhatOneDoes) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "MPICH 5.0 reads past a buffer of its own in MPI_Init_thread";
#endif
  if (std::string_view(GAZEMAP_MPIEXEC).empty()) GTEST_SKIP() << "built without MPI";
  // Without batch norm, which each rank takes over its own share.
  const std::string recipe =
      scratch_.write("r.json", R"({"batch": 16, "optimiser": "adam", "learning_rate": 0.01, "epochs": 2})");
  const std::vector<std::string> train{"train", samples(70), "--from", "heatmap", "--recipe",
                                       recipe,  "--threads", "1",      "-o"};
  const auto distance = [&](const std::string& name, const Model& from) {
    const Model to = find_model(scratch_ / name);
    double sum = 0;
    for (size_t i = 0; i < to.weights.size(); ++i) {
      if (!to.weights[i].weight.empty()) sum += cv::norm(to.weights[i].weight, from.weights[i].weight, cv::NORM_L1);
    }
    return sum;
  };
  std::vector<std::string> alone = train;
  alone.push_back(scratch_ / "one");
  ASSERT_EQ(gazemap(alone).exit_code, 0);
  std::vector<std::string> shared{"-n", "2", "-hosts", "127.0.0.1", std::string(GAZEMAP_PROGRAM) + "-mpi"};
  shared.insert(shared.end(), train.begin(), train.end());
  shared.push_back(scratch_ / "two");
  const Outcome outcome = run_program(GAZEMAP_MPIEXEC, shared);
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_EQ(QString::fromStdString(outcome.err).count("wrote"), 1);
  EXPECT_LT(distance("two", find_model(scratch_ / "one")), 0.02 * distance("two", find_model("heatmap")));

  shared[4] = GAZEMAP_PROGRAM;
  EXPECT_THAT(run_program(GAZEMAP_MPIEXEC, shared).err, HasSubstr("need gazemap-mpi"));
}

TEST_F(TrainingCommands, QuantisingKeepsAModelsAnswers) {
  const std::string data = samples(70);
  const Face face{.image = photograph(looking_at({300, 700}))};
  const auto answer = [&](const std::string& name) {
    return GazeNetwork(find_model(name), Device::kCpu, 1).observe(face).map.mean;
  };
  for (const std::string name : {"heatmap", "litegaze-min"}) {
    ASSERT_EQ(gazemap({"quantise", name, data, "-o", scratch_ / name}).exit_code, 0);
    EXPECT_THAT(cv::norm(answer(scratch_ / name) - answer(name)), testing::AllOf(testing::Gt(1e-5), testing::Lt(0.06)));
  }
  EXPECT_THAT(gazemap({"quantise", "heatmap", data, "-o", scratch_ / "heatmap"}).err, HasSubstr("already exists"));
}

TEST_F(TrainingCommands, TheRendererFeedsTheBareTrainerThroughAPipe) {
  trainee().save(scratch_ / "pack");
  const Path programs = Path(GAZEMAP_PROGRAM).parent_path();
  const auto run = [&](const std::string& fed, const std::string& trained) {
    return run_program("sh", {"-c", R"("$0/gazemap-feed" "$1" "$2" | "$0/gazemap-trainer" "$3" --epochs 0.001 -o "$4")",
                              programs, scratch_ / "pack", data_file("models/recipes/" + fed + ".json"),
                              data_file("models/recipes/" + trained + ".json"), scratch_ / trained});
  };
  EXPECT_EQ(run("heatmap", "heatmap").exit_code, 0);
  EXPECT_EQ(find_model(scratch_ / "heatmap").graph.parameter_count(), 25'825);
  EXPECT_THAT(run("heatmap", "heatmap-plus").err, HasSubstr("for another recipe"));
}

TEST_F(TrainingCommands, AStageASurveyASearchAndFineTuningFollowEachOther) {
  const std::string supernet = scratch_ / "my.supernet";
  const std::string data = samples(70);
  synth::write_samples(pack(), scratch_ / "unseen", 10, 2, {});
  const std::string recipe =
      scratch_.write("r.json", R"({"architecture": "litegaze", "batch": 8, "epochs": 0.3, "learning_rate": 0.0001})");
  ASSERT_EQ(gazemap({"train", data, "--recipe", recipe, "--from", data_file("models/litegaze.supernet"), "--threads",
                     "1", "-o", supernet})
                .exit_code,
            0);
  EXPECT_THAT(
      gazemap({"survey", supernet, scratch_ / "unseen", "--pictures", data, "--networks", "10", "--threads", "1"}).err,
      HasSubstr("rank correlation"));
  const Json found = Json::parse(
      gazemap({"search", "--budget", "50M", "--supernet", supernet, "--json", "-o", scratch_ / "found"}).out);
  EXPECT_EQ(found["flops"], find_model(found["name"]).graph.flops());
  EXPECT_THAT(gazemap({"train", data, scratch_ / "unseen", "--from", scratch_ / "found", "--epochs", "1", "--threads",
                       "1", "-o", scratch_ / "tuned"})
                  .err,
              HasSubstr("° before"));
  EXPECT_EQ(found["flops"], find_model(scratch_ / "tuned").graph.flops());
}

TEST_F(TrainingCommands, ImportsRenderedFramesOnce) {
  ASSERT_EQ(gazemap({"synth", "frames", "--count", "3", "-o", scratch_ / "ana"}).exit_code, 0);
  const std::vector<std::string> arguments{"import", scratch_ / "ana/targets.csv", "-o", scratch_ / "study"};
  EXPECT_THAT(gazemap(arguments).err, HasSubstr("ana: 3 samples"));
  EXPECT_THAT(gazemap(arguments).err, HasSubstr("is in the dataset already"));
  EXPECT_EQ(Dataset::load(scratch_ / "study").participants.at(0).samples.size(), 3);
}

TEST_F(TrainingCommands, ARenderedDatasetsLabelsFitItsPictures) {
  ASSERT_EQ(gazemap({"synth", "dataset", "--count", "48", "-o", scratch_ / "study"}).exit_code, 0);
  ASSERT_EQ(gazemap({"evaluate", scratch_ / "study", "--model", "heatmap-plus", "-o", scratch_ / "report"}).exit_code,
            0);
  const Json model = Json::parse(read_file(scratch_ / "report/report.json"))["models"][0];
  EXPECT_LT(model["mean_deg"], 9);  // Always answering the centre scores about 15.
  EXPECT_EQ(model["by_asked_distance"].size(), 4);
  EXPECT_EQ(model["by_head_condition"].size(), 2);
}

}  // namespace
}  // namespace gazemap::test
