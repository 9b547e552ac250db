#include <gmock/gmock.h>

#include "tests/support/faces.h"

namespace gazemap::test {
namespace {

double miss_in_gaps(const std::optional<Face>& found, const FaceImage& truth) {
  if (!found) return 100;
  const EyeCorners& corners = found->image.corners_px;
  return std::max(cv::norm(eye_centre(corners, 0) - eye_centre(truth.corners_px, 0)),
                  cv::norm(eye_centre(corners, 1) - eye_centre(truth.corners_px, 1))) /
         eye_gap(truth.corners_px);
}

cv::Mat3b side_by_side(const FaceImage& left, const FaceImage& right) {
  cv::Mat3b both = left.bgr.clone();
  right.bgr.colRange(320, 640).copyTo(both.colRange(320, 640));
  return both;
}

TEST(FaceTracker, FindsEyesNearAndFarAndInTheDark) {
  FaceTracker tracker;
  for (const float distance_mm : {330.F, 540.F, 1100.F}) {
    for (const float exposure : {1.F, 0.08F}) {
      synth::Scene scene = looking_at({500, 400}, {}, {40, -20, distance_mm});
      scene.webcam.gain *= exposure;
      const FaceImage truth = photograph(scene);
      const auto found = tracker.find(truth.bgr, truth.camera);
      ASSERT_LT(miss_in_gaps(found, truth), 0.05) << distance_mm << " mm, exposure " << exposure;
      EXPECT_NEAR(found.value().eyes_in_camera_mm()[2], distance_mm, 0.1 * distance_mm);
    }
  }
}

TEST(FaceTracker, FollowsARollThatTheDetectorCouldNotSee) {
  FaceTracker tracker;
  for (int frame = 0; frame < 12; ++frame) {
    synth::Scene scene = looking_at({840, 500}, {}, {static_cast<float>(10 * frame), 0, 540});
    scene.head_angles_rad[2] = 0.08F * static_cast<float>(frame);
    const FaceImage truth = photograph(scene);
    EXPECT_LT(miss_in_gaps(tracker.follow(truth.bgr, truth.camera, frame / 30.0, false), truth), 0.05) << frame;
  }
}

TEST(FaceTracker, TakesTheLargestFaceThenStaysOnIt) {
  const FaceImage user = photograph(looking_at({840, 500}, {}, {-150, 0, 650}));
  const FaceImage distant = photograph(looking_at({840, 500}, {}, {220, 0, 900}));
  const FaceImage looming = photograph(looking_at({840, 500}, {}, {110, 0, 450}));
  FaceTracker tracker;
  EXPECT_LT(miss_in_gaps(tracker.follow(side_by_side(user, distant), user.camera, 0, false), user), 0.05);
  EXPECT_LT(miss_in_gaps(tracker.follow(side_by_side(user, looming), user.camera, 0.03, false), user), 0.05);
  // The user is hidden for a moment, which is no reason to switch.
  for (const bool thorough : {false, true}) EXPECT_FALSE(tracker.follow(looming.bgr, user.camera, 0.1, thorough));
  EXPECT_LT(miss_in_gaps(tracker.follow(side_by_side(user, looming), user.camera, 0.3, false), user), 0.05);
  EXPECT_LT(miss_in_gaps(tracker.find(side_by_side(user, looming), user.camera), looming), 0.05);
}

TEST(FaceTracker, LetsGoWhenTheFaceLeaves) {
  const FaceImage face = photograph(looking_at({840, 500}));
  FaceTracker tracker;
  Random random(1);
  for (int trial = 0; trial < 8; ++trial) {
    tracker.forget();
    ASSERT_TRUE(tracker.follow(face.bgr, face.camera, 0, false));
    synth::Scene scene = synth::random_close_up(pack(), random);
    scene.size_px = face.bgr.size();
    EXPECT_FALSE(tracker.follow(synth::render_clutter(pack(), scene, random), face.camera, 0.03, false)) << trial;
  }
  for (const cv::Size size : {cv::Size(1, 1), {2000, 3}, {640, 480}}) {
    EXPECT_FALSE(tracker.find(cv::Mat3b(size, cv::Vec3b()), Camera::for_image(size)));
  }
}

std::string blinks_in(const std::vector<double>& openings_mm) {
  BlinkDetector detector;
  std::string marks;
  for (const double opening_mm : openings_mm)
    marks += detector.update(opening_mm, static_cast<double>(marks.size()) / 30) ? 'B' : '.';
  return marks;
}

TEST(Blinks, IncludeTheLidsWayDownAndUpButNotALookDown) {
  EXPECT_EQ(blinks_in({9, 9, 3.5, 0.5, 1, 4, 6, 8, 9}), "..BBBBB..");
  EXPECT_EQ(blinks_in({9, 9, 5.5, 5, 6.5, 8, 9}), "..BBB..");
  EXPECT_EQ(blinks_in({9, 9, 6.5, 6.5, 6.5, 6.5}), "......");
  EXPECT_EQ(blinks_in({9, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3}).substr(8), "....");
  EXPECT_EQ(blinks_in({0.5, 0.5, 8, 8}), "BB..");
}

}  // namespace
}  // namespace gazemap::test
