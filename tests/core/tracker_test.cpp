#include <future>

#include "core/gaze/advice.h"
#include "core/gaze/live_tracker.h"
#include "core/output/sample_text.h"
#include "tests/support/faces.h"
#include "tests/support/files.h"

namespace gazemap::test {
namespace {

// 100 px is 2.8 cm, or 3 degrees.

TEST(Tracker, EveryModelTellsLeftRightUpAndDown) {
  for (const std::string model : {"heatmap-plus", "heatmap", "litegaze-xs"}) {
    Tracker tracker({.model = model, .stills = true});
    const auto point_px = [&](cv::Point2d target_px) {
      return tracker.track(frame_of(photograph(looking_at(target_px)).bgr)).gaze.value().map.point_px;
    };
    EXPECT_LT(cv::norm(point_px({1500, 400}) - point_px({200, 400}) - cv::Point2d(1300, 0)), 250) << model;
    EXPECT_LT(cv::norm(point_px({840, 850}) - point_px({840, 100}) - cv::Point2d(0, 750)), 250) << model;
  }
}

TEST(Tracker, TellsBlinksAbsenceAndLooksBesideTheScreen) {
  Tracker tracker({});
  synth::Scene scene = looking_at({840, 300});
  int index = 0;
  const auto track = [&] { return tracker.track(frame_of(photograph(scene).bgr, ++index)); };
  const cv::Point2d before_px = track().gaze.value().map.point_px;
  for (const float blink : {0.7F, 1.F, 1.F, 0.6F}) {
    scene.expression.blink = blink;
    EXPECT_EQ(track().status(), Status::kBlink) << blink;
  }
  scene.expression.blink = 0;
  EXPECT_LT(cv::norm(track().gaze.value().map.point_px - before_px), 40);

  scene = looking_at({-500, 300});
  track();
  const GazeEstimate beside = track().gaze.value();
  EXPECT_LT(beside.map.point_px.x, -150);
  EXPECT_LT(beside.p_on_screen, 0.15);

  scene.head_mm[0] = 2000;
  const GazeSample nobody = track();
  EXPECT_EQ(nobody.status(), Status::kNoFace);
  EXPECT_THAT(sample_line(nobody, RowFormat::kJsonLines),
              testing::HasSubstr(R"("status":"no_face","x_px":null,"y_px":null)"));
  EXPECT_THAT(sample_line(nobody, RowFormat::kCsv), testing::HasSubstr(",no_face,,,"));
}

TEST(Tracker, RegionsWidenWhenThePictureIsWorse) {
  Tracker tracker({.stills = true});
  const auto area_px2 = [&](const synth::Scene& scene) {
    return tracker.track(frame_of(photograph(scene).bgr)).gaze.value().region_75.area_px2();
  };
  synth::Scene scene = looking_at({840, 250});
  const double clear_px2 = area_px2(scene);
  scene.webcam.blur_px = 2.6F;
  EXPECT_GT(area_px2(scene), 1.1 * clear_px2);
  EXPECT_GT(area_px2(looking_at({840, 250}, {}, {0, 0, 800})), 1.3 * clear_px2);
}

TEST(Tracker, GlareOnGlassesWidensTheRegionButKeepsTheFace) {
  Tracker tracker({.stills = true});
  Random random(3);
  synth::Person wearer = person();
  synth::Glasses& glasses = wearer.glasses.emplace(synth::Glasses::random(random));
  glasses.tilt_rad = 0.03F;
  glasses.surface_radii_mm = {500, 200};
  synth::Scene scene = looking_at({840, 250});
  scene.room.screen = cv::Mat3f(1, 1, synth::Colour::all(4));
  const auto area_px2 = [&](const synth::Colour& coating) {
    glasses.coating = coating;
    return tracker.track(frame_of(synth::render(pack().mesh, wearer, scene, random).face.bgr))
        .gaze.value()
        .region_75.area_px2();
  };
  EXPECT_GT(area_px2({0.1F, 0.04F, 0.02F}), 1.05 * area_px2({}));
}

TEST(Tracker, AdvisesOnLightAndDistance) {
  Tracker tracker({.stills = true});
  const auto advice = [&](const synth::Scene& scene) {
    return std::string(advice_for(tracker.track(frame_of(photograph(scene).bgr))));
  };
  synth::Scene scene = looking_at({840, 525});
  EXPECT_EQ(advice(scene), "");
  scene.webcam.gain *= 0.04;
  EXPECT_THAT(advice(scene), testing::StartsWith("Too dark"));
  EXPECT_THAT(advice(looking_at({840, 525}, {}, {0, 0, 1100})), testing::StartsWith("Move closer"));
}

TEST(PersonalModel, CalibrationFollowsTheHeadAndOutlivesAModelChange) {
  const Scratch scratch;
  Tracker tracker({});
  const CalibrationReport report = tracker.personal().calibrate(grid_looks(tracker), true);
  EXPECT_EQ(report.rig, Rig());
  EXPECT_NEAR(report.error_cm, report.error_px * 47.4 / 1680, 0.01);
  EXPECT_LT(report.error_deg, 3);
  const double error_px = mean_error_px(tracker);
  EXPECT_LT(error_px, 85);
  EXPECT_LT(mean_error_px(tracker, {}, false, {110, 50, 640}), 110);

  tracker.personal().profile().save(scratch / "profile");
  Tracker reloaded({.profile = Profile::load(scratch / "profile")});
  EXPECT_NEAR(mean_error_px(reloaded), error_px, 3);
  reloaded.personal().adopt_network(PersonalModel("heatmap", {}, Device::kCpu, 1));
  EXPECT_LT(mean_error_px(reloaded), 90);
  reloaded.personal().calibrate(grid_looks(reloaded), true);
  EXPECT_EQ(reloaded.personal().profile().looks.size(), 18);
}

TEST(PersonalModel, DetectsAMirroredCameraAndOneBelowTheScreen) {
  for (const auto& [mirrored, below] : {std::pair{true, false}, {false, true}, {true, true}}) {
    const Rig real{.camera_mm = below ? Rig().camera_below_mm() : Rig().camera_mm};
    Tracker tracker({});
    const Rig found = tracker.personal().calibrate(grid_looks(tracker, real, mirrored), true).rig;
    EXPECT_EQ(found.mirrored, mirrored);
    EXPECT_EQ(found.camera_mm, real.camera_mm);
    EXPECT_LT(mean_error_px(tracker, real, mirrored), 100);
  }
}

TEST(PersonalModel, SaysWhenTheEyesIgnoredTheTargetsAndRefusesShutOnes) {
  Tracker tracker({});
  auto looks = grid_looks(tracker);
  for (TargetLook& look : looks) look.face = looks[4].face;
  EXPECT_THAT(tracker.personal().calibrate(looks, true).summary(), testing::HasSubstr("did not follow"));
  for (TargetLook& look : looks) look.face.opening_mm = 0.5;
  EXPECT_THAT([&] { tracker.personal().calibrate(looks, true); }, fails_with("open eyes"));
  EXPECT_EQ(tracker.personal().profile().looks.size(), 9);
}

TEST(PersonalModel, LearnsFromClicksThatWereLookedAt) {
  Tracker tracker({});
  const auto looks = grid_looks(tracker);
  EXPECT_FALSE(tracker.personal().learn_from_click({looks[0].face, looks[8].target_px}));
  for (const TargetLook& look : looks) EXPECT_TRUE(tracker.personal().learn_from_click(look));
  EXPECT_EQ(tracker.personal().profile().looks.size(), 9);
  EXPECT_LT(mean_error_px(tracker), 85);
}

TEST(Profile, VersionOneStillOpens) {
  Tracker tracker({.profile = Profile::load(GAZEMAP_TEST_DATA "/version1.profile")});
  EXPECT_EQ(tracker.personal().profile().looks.size(), 5);
  EXPECT_EQ(tracker.personal().rig(), Rig());
  EXPECT_LT(mean_error_px(tracker), 100);
}

TEST(Rows, FileNamesStayText) {
  const auto line = [](const std::string& name) { return sample_line({.frame = {.image = name}}, RowFormat::kCsv); };
  EXPECT_THAT(line("=1+1.png"), testing::EndsWith(",'=1+1.png\n"));
  EXPECT_THAT(line("a,\"b\".png"), testing::EndsWith(",\"a,\"\"b\"\".png\"\n"));
}

/// Fifty frames at once, then silence until it is released.
class Burst : public FrameSource {
 public:
  Burst(std::promise<void>& sent, std::shared_future<void> release) : sent_(sent), release_(std::move(release)) {}
  std::optional<Frame> next() override {
    if (index_ < 50) return frame_of(cv::Mat3b(8, 8, cv::Vec3b()), index_++);
    sent_.set_value();
    release_.wait();
    throw Error("over");
  }

 private:
  std::promise<void>& sent_;
  std::shared_future<void> release_;
  int index_ = 0;
};

TEST(LiveTracker, TakesTheNewestFrameAfterBeingBusy) {
  std::promise<void> busy;
  std::promise<void> sent;
  std::promise<void> release;
  std::promise<int> first_index;
  LiveTracker live(Tracker({}), {.on_sample = [&](int, const GazeSample& sample,
                                                  Tracker&) { first_index.set_value(sample.frame.index); },
                                 .on_failure = [](int, const std::string&) {}});
  live.post([&](Tracker&) {
    busy.set_value();
    sent.get_future().wait();
  });
  busy.get_future().wait();
  live.open([&] { return std::make_unique<Burst>(sent, release.get_future()); }, false);
  EXPECT_EQ(first_index.get_future().get(), 49);
  release.set_value();
}

}  // namespace
}  // namespace gazemap::test
