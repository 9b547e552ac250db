#include <QProcess>
#include <QTest>
#include <sstream>

#include "core/base/document.h"
#include "core/dataset/table.h"
#include "core/imaging/image_codec.h"
#include "core/inference/onnx_export.h"
#include "core/synth/jobs.h"
#include "tests/support/faces.h"
#include "tests/support/files.h"

namespace gazemap::test {
namespace {

using testing::HasSubstr;

std::vector<Json> rows_of(const std::string& text) {
  std::vector<Json> rows;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) rows.push_back(Json::parse(line));
  return rows;
}

std::vector<cv::Point2d> targets_in(const Path& table) {
  std::vector<cv::Point2d> targets;
  read_table(table, {"x", "y"}, [&](const TableRow& row) { targets.emplace_back(row.number(0), row.number(1)); });
  return targets;
}

double mean_error_px(const std::vector<Json>& rows, const std::vector<cv::Point2d>& targets) {
  std::vector<double> errors;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (rows[i]["status"] == "ok")
      errors.push_back(cv::norm(cv::Point2d(rows[i]["x_px"], rows[i]["y_px"]) - targets.at(i)));
  }
  EXPECT_GT(errors.size(), rows.size() * 8 / 10);
  return cv::mean(errors)[0];
}

TEST(CommandLine, TracksTheDemoClip) {
  const Outcome outcome = gazemap({"track", data_file("resources/demo.mp4"), "--profile",
                                   data_file("resources/demo.profile"), "--format", "jsonl"});
  const auto rows = rows_of(outcome.out);
  const auto targets = targets_in(data_file("resources/demo.csv"));
  ASSERT_EQ(rows.size(), targets.size()) << outcome.err;
  EXPECT_LT(mean_error_px(rows, targets), 120);
  EXPECT_EQ(rows[30]["frame"], 30);
  EXPECT_EQ(rows[30]["time_s"], 1.0);
  EXPECT_EQ(rows[30]["region_95"].at(0).at(0).size(), 2);
  EXPECT_EQ(rows[92]["status"], "blink");
  EXPECT_TRUE(rows[92]["x_px"].is_null());
  EXPECT_EQ(rows[92]["region_75"], Json::array());
}

TEST(CommandLine, CalibratesThenTracksWithTheProfilesScreen) {
  const Scratch scratch;
  const std::string profile = scratch / "me.profile";
  const auto with_screen = [](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--screen", "1470x920", "--screen-mm", "310x194"});
    return gazemap(arguments);
  };
  ASSERT_EQ(with_screen({"synth", "frames", "--count", "12", "--seed", "9", "-o", scratch / "à b"}).exit_code, 0);
  const Outcome calibrated =
      with_screen({"calibrate", scratch / "à b/targets.csv", "--output", profile, "--picture", scratch / "check.png"});
  EXPECT_EQ(calibrated.out, "");
  EXPECT_THAT(calibrated.err, testing::AllOf(HasSubstr("Mean error"), HasSubstr("pictures of the face")));
  EXPECT_FALSE(read_image(scratch / "check.png").empty());
  EXPECT_EQ(
      gazemap({"track", scratch / "à b", "--stills", "--profile", profile, "-o", scratch / "out.jsonl"}).exit_code, 0);
  EXPECT_LT(mean_error_px(rows_of(read_file(scratch / "out.jsonl")), targets_in(scratch / "à b/targets.csv")), 80);
}

TEST(CommandLine, KeepsTheRowsOfATruncatedVideo) {
  const Scratch scratch;
  make_video(scratch / "whole.mkv", 60);
  const std::string whole = read_file(scratch / "whole.mkv");
  const Outcome outcome =
      gazemap({"track", scratch.write("cut.mkv", whole.substr(0, whole.size() / 2)), "--output", scratch / "out.csv"});
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("truncated"));
  EXPECT_GT(
      targets_in(scratch.write("renamed.csv", "frame,time_s,status,x,y" + read_file(scratch / "out.csv").substr(29)))
          .size(),
      15);
}

TEST(CommandLine, BadInputIsNamedAndDestroysNothing) {
  const Scratch scratch;
  const std::string image = scratch / "face.png";
  const std::string old = scratch.write("old.csv", "precious");
  write_image(image, photograph(looking_at({840, 400})).bgr);
  const std::map<std::vector<std::string>, std::string> cases{
      {{"track", scratch / "gone.mp4", "-o", old}, "No such file"},
      {{"track", image, "-o", image}, "is an input too"},
      {{"track", scratch / "", "-o", image}, "is an input too"},
      {{"track", image, "-o", scratch / "no/folder.csv"}, "cannot write"},
      {{"track", image, "--profile", old}, "not a gazemap profile"},
      {{"track", image, "--screen", "big"}, "WIDTHxHEIGHT"},
      {{"--model", "heatmap", "track", image}, "--model goes after the subcommand"},
      {{"calibrate", scratch.write("a.csv", "image,x,y\nface.png,1,2\ngone.png,1,2"), "-o", scratch / "p"}, "line 3"},
      {{"calibrate", scratch.write("b.csv", "image,x,y\nface.png,1700,2"), "-o", scratch / "p"},
       "off the 1680x1050 screen"},
      {{"train", scratch / "", "-o", old}, "already exists"}};
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = gazemap(arguments);
    EXPECT_NE(outcome.exit_code, 0);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_EQ(read_file(old), "precious");
  EXPECT_FALSE(read_image(image).empty());
}

TEST(CommandLine, AKilledRecordingKeepsEveryRowAndCanBeAnalysed) {
  const Scratch scratch;
  const std::string folder = scratch / "take";
  const auto process =
      start_program(GAZEMAP_PROGRAM, {"track", data_file("resources/demo.mp4"), "--realtime", "--profile",
                                      data_file("resources/demo.profile"), "--record", folder});
  QByteArray rows;
  ASSERT_TRUE(QTest::qWaitFor([&] { return rows.append(process->readAllStandardOutput()).count('\n') > 60; }, 60'000));
  process->kill();
  process->waitForFinished();
  EXPECT_EQ(gazemap({"export", folder, "-o", scratch / "samples.csv"}).exit_code, 0);
  EXPECT_GE(std::ranges::count(read_file(scratch / "samples.csv"), '\n'),
            rows.append(process->readAllStandardOutput()).count('\n'));

  const Outcome outcome = gazemap({"analyse", folder, folder, "--area", "the middle=500,100,680,850", "--heat-map",
                                   scratch / "heat.png", "--scan-path", scratch / "path.png"});
  EXPECT_THAT(outcome.out, HasSubstr("\ntake,,the middle,500,100,680,850,1."));
  for (const char* name : {"heat.png", "path.png"})
    EXPECT_GT(cv::norm(read_image(scratch / name)(cv::Rect(740, 350, 200, 350)), cv::NORM_INF), 150);
  EXPECT_THAT(gazemap({"export", folder, "-o", folder + "/samples.csv"}).err, HasSubstr("is an input too"));
}

TEST(CommandLine, ExportsAModelAsOnnx) {
  const Scratch scratch;
  EXPECT_EQ(gazemap({"export", "heatmap", "--output", scratch / "m.onnx"}).exit_code, 0);
  EXPECT_TRUE(read_file(scratch / "m.onnx") == to_onnx(find_model("heatmap")));
}

TEST(CommandLine, ListsModels) {
  const Json models = Json::parse(gazemap({"models", "--json"}).out);
  EXPECT_EQ(models.at(1)["name"], "heatmap");
  EXPECT_EQ(models.at(1)["flops"], 11'566'656);
  EXPECT_THAT(gazemap({"--version"}).out, testing::StartsWith("gazemap 0."));
}

TEST(CommandLine, SavesAScreenshotOfTheDemo) {
  const Scratch scratch;
  EXPECT_EQ(gazemap({"--demo", "--screenshot", scratch / "window.png"}).exit_code, 0);
  cv::Mat1b hottest;
  cv::inRange(read_image(scratch / "window.png"), cv::Scalar(0, 190, 200), cv::Scalar(70, 255, 255), hottest);
  EXPECT_GT(cv::countNonZero(hottest), 100);
}

}  // namespace
}  // namespace gazemap::test
