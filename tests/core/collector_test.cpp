#include "core/collection/collector.h"

#include "core/collection/posture.h"
#include "tests/support/datasets.h"
#include "tests/support/files.h"

namespace gazemap::test {
namespace {

using namespace std::chrono_literals;
using Verdict = Collector::Verdict;

class CollectorTest : public testing::Test {
 protected:
  void begin() {
    collector_.reset();
    collector_ = std::make_unique<Collector>(folder_, "p1", protocol_, Rig());
    collector_->resume(now_);
  }

  /// A frame arrives 100 ms after its capture.
  std::optional<Verdict> frame(Status status = Status::kOk) {
    now_ += 40ms;
    GazeSample sample{.frame = {.arrived = now_, .age_on_arrival = 100ms}};
    if (status != Status::kNoFace) sample.face = face_;
    if (status == Status::kOk) sample.gaze.emplace();
    return collector_->see(sample);
  }

  /// Looks for a second, then clicks.
  Verdict take_turn(Status at_click = Status::kOk, cv::Point2d miss_px = {3, -2}) {
    for (int i = 0; i < 25; ++i) frame();
    std::optional<Verdict> verdict = collector_->click(collector_->target_px() + miss_px, now_ + 10ms);
    for (int i = 0; !verdict && i < 30; ++i) verdict = frame(i == 1 ? at_click : Status::kOk);
    return verdict.value();
  }

  Scratch scratch_;
  Path folder_ = scratch_ / "study";
  Protocol protocol_ = Protocol::of_dataset(folder_);
  Face face_{.image = photograph(looking_at({800, 500})), .opening_mm = 8};
  Clock::time_point now_ = Clock::now() + 1min;
  std::unique_ptr<Collector> collector_;
};

TEST_F(CollectorTest, MatchesFramesToAClickByCaptureTime) {
  begin();
  const cv::Point2d target_px = collector_->target_px();
  ASSERT_EQ(take_turn(), Verdict::kAccepted);
  std::vector<double> lags_s;
  for (const DatasetSample& sample : load_participant(folder_, "p1").samples) {
    lags_s.push_back(sample.frame_lag_s);
    EXPECT_EQ(sample.look.target_px, target_px);
  }
  // All three arrived after the click.
  EXPECT_THAT(lags_s, testing::Pointwise(testing::DoubleNear(1e-4), {-0.07, -0.03, 0.01}));
  EXPECT_NE(collector_->target_px(), target_px);
  EXPECT_THAT(read_file(folder_ / "p1/consent.csv"), testing::HasSubstr("I agree"));
}

TEST_F(CollectorTest, AMissABlinkOrALostFaceRepeatsTheTarget) {
  begin();
  const cv::Point2d target_px = collector_->target_px();
  EXPECT_EQ(take_turn(Status::kOk, {30, 0}), Verdict::kMissed);
  EXPECT_EQ(take_turn(Status::kBlink), Verdict::kBlink);
  EXPECT_EQ(take_turn(Status::kNoFace), Verdict::kNoFace);
  EXPECT_EQ(collector_->target_px(), target_px);
  EXPECT_TRUE(load_participant(folder_, "p1").samples.empty());
}

TEST_F(CollectorTest, UndoExcludesTheClickAndShowsItsTargetAgain) {
  begin();
  const cv::Point2d target_px = collector_->target_px();
  take_turn();
  EXPECT_TRUE(collector_->undo());
  EXPECT_FALSE(collector_->undo());
  EXPECT_EQ(collector_->target_px(), target_px);
  EXPECT_EQ(collector_->place().elapsed_s, 0);
  EXPECT_TRUE(Dataset::load(folder_).for_training().samples.empty());
}

TEST_F(CollectorTest, ResumesWhereItStoppedAndKeepsSessionsOnDifferentDays) {
  protocol_.recordings = {{"free", 0, 2}, {"still", 50, 2}};
  begin();
  now_ += 1h;  // Time away counts as five seconds.
  take_turn();
  EXPECT_FALSE(collector_->is_running());
  EXPECT_NEAR(collector_->participant().samples[0].look.elapsed_s, 5, 1e-9);
  now_ = Clock::now();
  begin();
  take_turn();
  begin();
  EXPECT_EQ(std::tuple(collector_->place().session, collector_->place().recording), std::tuple(1, 2));
  EXPECT_NEAR(collector_->place().elapsed_s, 1.01, 1e-3);
  take_turn();
  const Look last = collector_->participant().samples.back().look;
  EXPECT_EQ(std::tuple(last.head_condition, last.asked_distance_cm), std::tuple("still", 50));
  begin();
  EXPECT_TRUE(collector_->must_wait());
  EXPECT_FALSE(collector_->is_running());
  protocol_.different_days = false;
  begin();
  EXPECT_EQ(collector_->place().session, 2);
  EXPECT_TRUE(collector_->is_running());
}

TEST_F(CollectorTest, GuidesDistanceAndStillness) {
  PostureGuide guide(protocol_);
  const auto advice_at = [&](const synth::Vec3& head_mm) {
    const Face face{.image = photograph(looking_at({800, 500}, {}, head_mm))};
    for (int i = 0; i < 20; ++i) guide.see(face);
    return guide.advice();
  };
  guide.follow({"still", 50});
  EXPECT_EQ(advice_at({0, 0, 620}), "Come closer");
  EXPECT_EQ(advice_at({0, 0, 400}), "Move back");
  EXPECT_EQ(advice_at({0, 0, 500}), "");
  guide.anchor();
  EXPECT_THAT(advice_at({40, 0, 500}), testing::HasSubstr("hold it still"));
}

TEST_F(CollectorTest, AProtocolTakesDefaultsAndNamesItsFaults) {
  const auto load = [&](const std::string& fields) {
    return Protocol::load(
        scratch_.write("p.json", "\xEF\xBB\xBF{\"format\": \"gazemap protocol\", \"version\": 1,\r\n" + fields + "}"));
  };
  EXPECT_EQ(load(R"("sessions": 1)").recordings.size(), 8);
  EXPECT_THAT([&] { Protocol::of_dataset(folder_, scratch_ / "p.json"); }, fails_with("another protocol"));
  EXPECT_THAT([&] { load(R"("session": 1)"); }, fails_with("no field \"session\""));
  EXPECT_THAT([&] { load(R"("sessions": "two")"); }, fails_with("sessions must be of the type number"));
  EXPECT_THAT([&] { load(R"("recordings": [{"head": "still"}])"); }, fails_with("seconds must be from"));
  EXPECT_THAT([&] { load(R"("sessions": 1,)"); }, fails_with("line 2"));
}

}  // namespace
}  // namespace gazemap::test
