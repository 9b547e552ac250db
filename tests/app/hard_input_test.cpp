#include <zlib.h>

#include <QTest>
#include <csignal>
#include <opencv2/imgproc.hpp>

#include "core/imaging/image_codec.h"
#include "tests/support/faces.h"
#include "tests/support/files.h"

namespace gazemap::test {
namespace {

using testing::HasSubstr;

class HardInput : public testing::Test {
 protected:
  static std::vector<cv::Point2d> points_of(const std::vector<std::string>& options) {
    std::vector<std::string> arguments{"track", "--format", "jsonl"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    const Outcome outcome = gazemap(arguments);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    std::vector<cv::Point2d> points;
    for (const QString& line : QString::fromStdString(outcome.out).split('\n', Qt::SkipEmptyParts)) {
      const Json row = Json::parse(line.toStdString());
      points.push_back(row["status"] == "ok" ? cv::Point2d(row["x_px"], row["y_px"]) : cv::Point2d(-1e6, -1e6));
    }
    return points;
  }

  /// `$0` is the program, `$1` the demo clip and `$2` a scratch folder.
  Outcome shell(const std::string& command) const {
    return run_program("bash", {"-c", command, GAZEMAP_PROGRAM, data_file("resources/demo.mp4"), scratch_ / ""});
  }

  Scratch scratch_;
  cv::Mat3b face_ = photograph(looking_at({400, 600})).bgr;
};

TEST_F(HardInput, EveryKindOfImageGivesTheSameGaze) {
  const Path folder = scratch_ / "视线 é";
  std::filesystem::create_directory(folder);
  cv::Mat other;
  write_image(folder / "0 plain.png", face_);
  cv::cvtColor(face_, other, cv::COLOR_BGR2GRAY);
  write_image(folder / "1 grey.png", other);
  face_.convertTo(other, CV_16U, 257);
  write_image(folder / "2 sixteen bits.png", other);
  write_image(folder / "3 sixteen bits.tif", other);
  cv::cvtColor(face_, other, cv::COLOR_BGR2BGRA);
  write_image(folder / "4 alpha.png", other);
  cv::resize(face_, other, {2880, 2160}, 0, 0, cv::INTER_CUBIC);
  cv::copyMakeBorder(other, other, 0, 0, 480, 480, cv::BORDER_REPLICATE);
  write_image(folder / "5 4K.JPG", other);
  cv::rotate(face_, other, cv::ROTATE_90_COUNTERCLOCKWISE);
  Bytes jpeg = encode_jpeg(other, 98);
  // An Exif segment with one tag: orientation 6, "turn it clockwise".
  const Bytes exif{0xFF, 0xE1, 0, 34,   'E', 'x', 'i', 'f', 0, 0, 'M', 'M', 0, 42, 0, 0, 0, 8,
                   0,    1,    1, 0x12, 0,   3,   0,   0,   0, 1, 0,   6,   0, 0,  0, 0, 0, 0};
  jpeg.insert(jpeg.begin() + 2, exif.begin(), exif.end());
  write_new_file(folder / "6 turned.jpg", jpeg, false);

  const auto points = points_of({folder, "--stills"});
  ASSERT_EQ(points.size(), 7);
  for (size_t i = 1; i < points.size(); ++i) EXPECT_LT(cv::norm(points[i] - points[0]), 60) << i;
}

TEST_F(HardInput, AnImagePastTheLimitIsRefusedBeforeItIsDecoded) {
  Bytes png = encode_png(cv::Mat1b::zeros(8, 8));
  for (const int side : {16, 20}) png[side + 2] = 0x70;  // Over 28,000 pixels each way.
  const uLong sum = crc32(0, &png[12], 17);
  for (int i = 0; i < 4; ++i) png[29 + i] = static_cast<std::uint8_t>(sum >> (24 - 8 * i));
  write_new_file(scratch_ / "huge.png", png, false);
  EXPECT_THAT([&] { read_image(scratch_ / "huge.png"); },
              fails_with("huge.png: an image of 28680x28680 is past the limit"));
  EXPECT_THAT([&] { decode_image(png); }, fails_with("past the limit"));
}

TEST_F(HardInput, AVideoMayChangeItsSize) {
  make_video(scratch_ / "small.ts", 12);
  make_video(scratch_ / "large.ts", 12,
             {"-vf", "scale=1280:960", "-output_ts_offset", "0.4", "-mpegts_flags", "initial_discontinuity"});
  const auto points =
      points_of({scratch_.write("both.ts", read_file(scratch_ / "small.ts") + read_file(scratch_ / "large.ts"))});
  ASSERT_GE(points.size(), 23);
  EXPECT_LT(cv::norm(points.back() - points[10]), 100);
}

TEST_F(HardInput, ADecimalCommaLocaleChangesNothing) {
  if (shell(R"(localedef -i de_DE -f UTF-8 "$2/de_DE.UTF-8")").exit_code != 0) {
    ASSERT_FALSE(qEnvironmentVariableIsSet("CI"));
    GTEST_SKIP() << "the system has no locale sources";
  }
  const std::string german = R"(export LOCPATH="$2" LC_ALL=de_DE.UTF-8; )";
  ASSERT_EQ(shell(german + "env printf %.1f 1").out, "1,0");
  const std::string work = R"(set -e; mkdir "$2/$LC_ALL.out"; cd "$2/$LC_ALL.out"
      "$0" synth frames --count 2 --screen-mm 474.5x296.5 -o looks
      "$0" import looks/targets.csv --camera-fov 56.5 -o study
      "$0" track looks --camera-fov 56.5 --camera-position 1.5,-12.5 --format jsonl
      "$0" track looks --record take; "$0" export take -o take.csv; "$0" evaluate study --model heatmap -o report
      cat looks/targets.csv take.csv report/report.json)";
  const Outcome usual = shell("export LC_ALL=C.UTF-8; " + work);
  EXPECT_EQ(usual.exit_code, 0) << usual.err;
  EXPECT_EQ(shell(german + work).out, usual.out);
}

TEST_F(HardInput, AClosedPipeEndsItQuietly) {
  const Outcome outcome = shell(R"("$0" track "$1" --realtime --record "$2/take" | head -n 2)");
  EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 2);
  EXPECT_THAT(outcome.err, testing::AnyOf("", HasSubstr("Broken pipe")));
  EXPECT_EQ(gazemap({"export", scratch_ / "take", "-o", scratch_ / "take.csv"}).exit_code, 0);
}

TEST_F(HardInput, CtrlCKeepsWholeRows) {
  const auto process = start_program(
      GAZEMAP_PROGRAM, {"track", data_file("resources/demo.mp4"), "--realtime", "-o", scratch_ / "rows.csv"});
  ASSERT_TRUE(QTest::qWaitFor(
      [&] {
        return std::filesystem::exists(scratch_ / "rows.csv") &&
               std::filesystem::file_size(scratch_ / "rows.csv") > 500;
      },
      60'000));
  kill(static_cast<pid_t>(process->processId()), SIGINT);
  process->waitForFinished();
  EXPECT_EQ(process->exitCode(), 1);
  EXPECT_THAT(process->readAllStandardError().toStdString(), HasSubstr("the rows so far are kept"));
  EXPECT_THAT(read_file(scratch_ / "rows.csv"), testing::EndsWith("\n"));
}

using IsolatedDisk = HardInput;

TEST_F(IsolatedDisk, AFullOrReadOnlyOneIsNamedAndKeepsWhatItHeld) {
  ASSERT_EQ(
      shell(R"("$0" synth frames --count 3 -o "$2/looks" && "$0" synth dataset --count 80 -o "$2/study")").exit_code,
      0);
  for (const auto& [spoil, cause] :
       {std::pair{"cat /dev/zero >filler", "No space left|full"}, {"mount -o remount,ro .", "[Rr]ead-only"}}) {
    for (const char* command :
         {R"(track "$1" -o rows.csv)", R"(track "$1" --record take >/dev/null)",
          "calibrate ../looks/targets.csv -o old", "export heatmap --format onnx -o old",
          "import ../looks/targets.csv -o study", "train ../study --recipe heatmap --overwrite -o old",
          "synth samples --count 2 -o samples", "search --budget 41M -o model"}) {
      const Outcome outcome =
          shell(std::format(R"(mkdir -p "$2/disk"; mount -t tmpfs -o size=64k none "$2/disk" && cd "$2/disk" || exit
          echo -n precious >old; {} 2>/dev/null; "$0" {}; status=$?; cat old *.part 2>/dev/null; cd /; umount "$2/disk"; exit $status)",
                            spoil, command));
      EXPECT_EQ(outcome.exit_code, 1) << command;
      EXPECT_THAT(outcome.err, testing::ContainsRegex(cause)) << command;
      EXPECT_EQ(outcome.out, "precious") << command;
    }
  }
}

TEST(Bench, TimesEachStageOfEachModel) {
  const Json results =
      Json::parse(gazemap({"bench", "--json", "--frames", "12", "--model", "heatmap", "--model", "litegaze-min"}).out);
  ASSERT_EQ(results.size(), 2);
  EXPECT_EQ(results[1]["name"], "litegaze-min");
  EXPECT_EQ(results[0]["frames_with_gaze"], 12);
  EXPECT_GT(results[0]["memory_mb"], 10);
  double parts_ms = 0;
  for (const char* stage : {"face", "network", "map", "regions"}) {
    EXPECT_GT(results[0]["stages"][stage]["median_ms"], 0);
    parts_ms += results[0]["stages"][stage]["mean_ms"].get<double>();
  }
  EXPECT_LE(parts_ms, results[0]["stages"]["frame"]["mean_ms"]);
}

TEST(Bench, TimesTheWindow) {
  const Json result = Json::parse(gazemap({"bench", "--window", "--json", "--frames", "10"}).out);
  EXPECT_GT(result["core_share"], 0);
  EXPECT_GT(result["latency_median_ms"], 0);
  EXPECT_LE(result["latency_median_ms"], result["latency_p99_ms"]);
  EXPECT_THAT(gazemap({"bench", "--window", "missing.mp4"}).err, testing::HasSubstr("missing.mp4"));
}

}  // namespace
}  // namespace gazemap::test
