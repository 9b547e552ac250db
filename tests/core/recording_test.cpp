#include <zlib.h>

#include "core/dataset/table.h"
#include "core/imaging/image_codec.h"
#include "core/imaging/random.h"
#include "core/recording/exports.h"
#include "core/recording/recorder.h"
#include "core/recording/study.h"
#include "tests/support/files.h"
#include "tests/support/maps.h"

namespace gazemap::test {
namespace {

using testing::HasSubstr;

std::vector<GazeEvent> events_of(const std::vector<GazePoint>& points) {
  Recording recording;
  for (const GazePoint& point : points) recording.samples.push_back({.point = point});
  return recording.events();
}

TEST(Events, NoisyFixationsAndBlinksAreFoundWhole) {
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    std::vector<GazePoint> points;
    std::vector<GazeEvent> truth;
    for (int event = 0; event < 8; ++event) {
      const bool blink = event % 4 == 2;
      const cv::Point2d centre(200 + 170 * event, random.uniform(100, 900));
      const int frames = 6 + random.below(30);
      const double start_s = static_cast<double>(points.size()) / 30;
      truth.push_back(
          {blink ? GazeEvent::Kind::kBlink : GazeEvent::Kind::kFixation, start_s, start_s + frames / 30.0, centre});
      for (int frame = 0; frame < frames; ++frame) {
        const cv::Point2d noise{random.normal(frame == 3 ? 400 : 0, 12), random.normal(0, 12)};  // With one glitch.
        points.push_back({start_s + frame / 30.0, blink ? Status::kBlink : Status::kOk, centre + noise, 600});
      }
    }
    const auto found = events_of(points);
    ASSERT_EQ(found.size(), truth.size());
    for (size_t i = 0; i < truth.size(); ++i) {
      EXPECT_EQ(found[i].kind, truth[i].kind);
      EXPECT_NEAR(found[i].start_s, truth[i].start_s, 1e-6);
      EXPECT_NEAR(found[i].end_s, truth[i].end_s, 0.034);
      EXPECT_LT(truth[i].kind == GazeEvent::Kind::kBlink ? 0 : cv::norm(found[i].px - truth[i].px), 20);
    }
  }
}

TEST(Events, AGlanceAnAbsenceAndAGapAreNoFixations) {
  std::vector<GazePoint> points;
  for (int frame = 0; frame < 20; ++frame)
    points.push_back({frame / 30.0, frame < 10 ? Status::kOk : Status::kNoFace, {150.0 * (frame - frame % 2), 0}, 600});
  for (const double time_s : {5, 6, 7}) points.push_back({time_s, Status::kOk, {}, 600});
  EXPECT_TRUE(events_of(points).empty());
}

/// One second on each point, with a blink at frames 40 to 44.
class Recorded : public testing::Test {
 protected:
  Path record(const std::string& name, const std::vector<cv::Point2d>& points_px, RecordingOptions options = {}) {
    options.folder = scratch_ / name;
    Recorder recorder(options, {});
    const cv::Mat3b bgr(48, 64, cv::Vec3b(10, 100, 200));
    for (int frame = 0; frame < 30 * std::ssize(points_px); ++frame) {
      GazeSample sample{
          .frame = {.bgr = bgr, .index = frame, .time_s = 7 + frame / 30.0},
          .face = Face{{bgr, Camera::for_image({640, 480}), {{{270, 240}, {300, 240}, {333, 240}, {363, 240}}}}}};
      ScreenMap map = gaussian_screen({points_px[frame / 30]}, 80);
      map.density /= 2 * std::numbers::pi * 80 * 80;
      if (frame < 40 || frame > 44) sample.gaze = GazeEstimate::of(map);
      recorder.add(sample);
    }
    return options.folder;
  }

  RecordingOptions with_stimuli() {
    for (const char* name : {"=a.png", "b, c.png"}) write_image(scratch_ / name, cv::Mat1b(20, 30, name[0]));
    return {.stimuli = find_stimuli(scratch_ / ""), .seconds_each = 1};
  }

  Scratch scratch_;
};

TEST_F(Recorded, ComesBackWithItsMapsAndOnlyWithVideoIfAsked) {
  const Recording plain = Recording::load(record("plain", {{400, 300}, {1200, 700}}) / "");
  EXPECT_EQ(plain.name(), "plain");
  ASSERT_EQ(plain.samples.size(), 60);
  EXPECT_DOUBLE_EQ(plain.samples[30].point.time_s, 1);
  EXPECT_EQ(plain.samples[40].point.status, Status::kBlink);
  EXPECT_FALSE(plain.map(plain.samples[40]));
  const GazeEstimate gaze = GazeEstimate::of(plain.map(plain.samples[50]).value());
  EXPECT_NEAR(gaze.p_on_screen, 1, 0.01);
  EXPECT_NEAR(gaze.region_95.area_px2() / smallest_region(gaussian_screen({{1200, 700}}, 80), 0.95).area_px2(), 1,
              0.02);
  EXPECT_FALSE(std::filesystem::exists(plain.folder / recording_file::kVideo));

  const Recording filmed = Recording::load(record("filmed", {{400, 300}}, {.video = true}));
  EXPECT_LT(cv::norm(filmed.video_frame(filmed.samples[20])(5, 5), cv::Vec3b(10, 100, 200)), 5);
  EXPECT_THAT([&] { record("plain", {{0, 0}}); }, fails_with("not empty"));
}

TEST_F(Recorded, OpensWhereverItWasCutOff) {
  const Path folder = record("cut", {{400, 300}});
  const std::string whole = read_file(folder / recording_file::kSamples);
  std::filesystem::resize_file(folder / recording_file::kMaps, 3000);
  for (size_t size = 300; size < whole.size(); size += 97) {
    const std::string part = whole.substr(0, size);
    write_file(folder / recording_file::kSamples, part);
    EXPECT_EQ(Study({folder}, {}).entries()[0].recording.samples.size(), std::ranges::count(part, '\n') - 1);
  }
}

TEST_F(Recorded, DwellIsTimeWeightedByProbability) {
  const Study study({record("one", {{400, 300}, {1200, 700}}), record("two", {{400, 300}})}, {});
  const ScreenMap attention = study.attention("");
  EXPECT_NEAR(mass_in(attention, {0, 0, 800, 1050}), 2, 0.02);
  EXPECT_NEAR(mass_in(attention, {800, 0, 5000, 5000}), 25 / 30.0, 0.02);
  // Half of a Gaussian, then one deviation to either side.
  EXPECT_NEAR(mass_in(attention, {0, 0, 400, 1050}), 1, 0.02);
  EXPECT_NEAR(mass_in(attention, {320, 0, 160, 1050}), 2 * 0.683, 0.02);
  EXPECT_THAT(study.dwell_csv({""}, {{"-left", {0, 0, 400, 1050}}}), HasSubstr("\ntwo,,'-left,0,0,400,1050,0.500,0.5"));
}

TEST_F(Recorded, KeepsItsStimuliApart) {
  const Path folder = record("shown", {{400, 300}, {400, 300}, {900, 300}}, with_stimuli());
  std::filesystem::remove(scratch_ / "=a.png");
  const Study study({folder}, {});
  EXPECT_THAT(study.stimuli(), testing::ElementsAre("=a.png", "b, c.png", ""));
  EXPECT_EQ(study.stimulus_image("=a.png")(0, 0)[0], '=');
  EXPECT_NEAR(cv::sum(study.attention("=a.png").mass())[0], 1, 0.02);
  EXPECT_EQ(study.scan_paths("b, c.png").at(0).size(), 2);  // Before and after the blink.
  const std::vector recordings{Recording::load(folder)};
  EXPECT_THAT(samples_csv(recordings), HasSubstr("\nshown,0.000000,ok,400.0,300.0,1.000,600,'=a.png\n"));
  EXPECT_THAT(events_csv(recordings), HasSubstr("\nshown,blink,1.333,0.167,,,\"b, c.png\"\n"));
}

TEST_F(Recorded, ExportsRegularBids) {
  Recording recording = Recording::load(record("r", {{400, 300}, {1200, 700}}, with_stimuli()));
  recording.samples.erase(recording.samples.begin() + 10, recording.samples.begin() + 13);  // Dropped frames.
  EXPECT_THAT([&] { write_bids({recording}, {.task = "free viewing"}, scratch_ / "bids"); },
              fails_with("not a BIDS label"));
  write_bids({recording, recording}, {.subjects = {"ab", "ab"}}, scratch_ / "bids");
  const std::string stem = scratch_ / "bids/sub-ab/beh/sub-ab_task-gaze_run-2";
  std::string text(10'000, '\0');
  gzFile file = gzopen((stem + "_recording-eye1_physio.tsv.gz").c_str(), "rb");
  text.resize(gzfread(text.data(), 1, text.size(), file));
  gzclose(file);
  EXPECT_EQ(std::ranges::count(text, '\n'), 60);
  EXPECT_THAT(text, testing::AllOf(testing::StartsWith("0.000\t400.0\t300.0\t1.000\n"),
                                   HasSubstr("\n366.667\tn/a\tn/a\tn/a\n")));
  EXPECT_EQ(Json::parse(read_file(stem + "_recording-eye1_physio.json"))["SamplingFrequency"], 30);
  EXPECT_EQ(Json::parse(read_file(stem + "_events.json"))["StimulusPresentation"]["ScreenSize"], Json({0.474, 0.296}));
  EXPECT_THAT(read_file(stem + "_events.tsv"), HasSubstr("\n1.000\t1.000\tb, c.png\n"));
}

TEST(Recording, VersionOneStillOpens) {
  const Study study({GAZEMAP_TEST_DATA "/version1.recording"}, {});
  EXPECT_EQ(study.entries()[0].recording.samples.size(), 10);
  EXPECT_NEAR(cv::sum(study.attention("").mass())[0], 1 / 3.0, 0.02);
}

}  // namespace
}  // namespace gazemap::test
