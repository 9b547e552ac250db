#include <gmock/gmock.h>

#include "core/gaze/regions.h"
#include "core/gaze/smoother.h"
#include "core/imaging/random.h"
#include "tests/support/maps.h"

namespace gazemap::test {
namespace {

TEST(Regions, OfAGaussianAreTheKnownDiscs) {
  for (const double share : {0.75, 0.95}) {
    const double disc_px2 = -2 * std::numbers::pi * 100 * 100 * std::log(1 - share);
    EXPECT_NEAR(smallest_region(gaussian_screen({{800, 500}}, 100), share).area_px2(), disc_px2, 0.025 * disc_px2);
    // Only what is on the screen counts, so a corner holds a quarter of the disc.
    const Region corner = smallest_region(gaussian_screen({{1680, 0}}, 100), share);
    EXPECT_NEAR(corner.area_px2(), disc_px2 / 4, 0.015 * disc_px2);
    EXPECT_TRUE(corner.contains({1679, 1}));
  }
}

TEST(Regions, SplitAndHaveHoles) {
  const Region two = smallest_region(gaussian_screen({{300, 500}, {1300, 500}}, 60), 0.75);
  EXPECT_EQ(two.rings.size(), 2);
  EXPECT_FALSE(two.contains({800, 500}));
  ScreenMap crater = gaussian_screen({{800, 500}}, 150);
  crater.density -= gaussian_screen({{800, 500}}, 100).density;
  const Region ring = smallest_region(crater, 0.75);
  EXPECT_FALSE(ring.contains({800, 500}));
  EXPECT_TRUE(ring.contains({970, 500}));
}

TEST(Regions, HoldTheirShareOfDrawsFromAnyMap) {
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    std::vector<cv::Point2d> centres(1 + trial % 4);
    for (cv::Point2d& centre : centres) centre = {random.uniform(-50, 1730), random.uniform(-50, 1100)};
    const double deviation_px = random.uniform(60, 300);
    const Region region = smallest_region(gaussian_screen(centres, deviation_px), 0.75);
    int on_screen = 0;
    int inside = 0;
    while (on_screen < 4000) {
      const cv::Point2d noise{random.engine().gaussian(deviation_px), random.engine().gaussian(deviation_px)};
      const cv::Point2d draw = centres[random.below(centres.size())] + noise;
      on_screen += static_cast<int>(cv::Rect2d(0, 0, 1680, 1050).contains(draw));
      inside += static_cast<int>(region.contains(draw));
    }
    EXPECT_NEAR(inside / 4000.0, 0.75, 0.025) << trial;
  }
}

ScreenMap uncalibrated(const Observation& observation) {
  Correction correction = Calibration().correct(observation);
  correction.mean = observation.map.mean;
  return project_to_screen({}, observation, correction);
}

TEST(ScreenMap, KeepsProbabilityAndLosesItOverTheEdge) {
  const auto p_on_screen = [](Slope slope) {
    return cv::sum(uncalibrated(gaussian_observation(slope, 0.04)).mass())[0];
  };
  EXPECT_THAT(p_on_screen({0, 0.32}), testing::AllOf(testing::Gt(0.95), testing::Lt(1.01)));
  EXPECT_NEAR(p_on_screen({0.474, 0.32}), 0.5, 0.04);
  EXPECT_LT(p_on_screen({0, -0.5}), 0.03);
  const ScreenMap above = uncalibrated(gaussian_observation({0, -0.5}, 0.04));
  EXPECT_LT(above.point_px.y, -700);
  EXPECT_TRUE(smallest_region(above, 0.75).contains({840, 5}));
}

TEST(ScreenMap, WidensWithTheMapAndWithDistance) {
  const auto area_px2 = [](const Observation& observation) {
    return smallest_region(uncalibrated(observation), 0.75).area_px2();
  };
  Observation observation = gaussian_observation({0, 0.25}, 0.04);
  const double usual_px2 = area_px2(observation);
  EXPECT_GT(area_px2(gaussian_observation({0, 0.25}, 0.12)), 1.5 * usual_px2);
  observation.eyes_in_camera_mm[2] *= 1.2;
  EXPECT_NEAR(area_px2(observation) / usual_px2, 1.44, 0.08);
}

TEST(Smoother, CalmsAFixationWithoutShrinkingItsRegion) {
  Random random(1);
  Smoother smoother;
  std::vector<cv::Point2d> raw;
  std::vector<ScreenMap> fused;
  double raw_px2 = 0;
  double fused_px2 = 0;
  for (int frame = 0; frame < 200; ++frame) {
    const cv::Point2d noise{random.normal(0, 25), random.normal(0, 40)};
    raw.push_back(cv::Point2d(800, 500) + noise);
    fused.push_back(smoother.update(gaussian_screen({raw.back()}, 100), frame / 30.0));
    if (frame < 20) continue;
    raw_px2 += std::pow(cv::norm(raw[frame] - raw[frame - 1]), 2);
    fused_px2 += std::pow(cv::norm(fused[frame].point_px - fused[frame - 1].point_px), 2);
  }
  EXPECT_LT(std::sqrt(fused_px2 / raw_px2), 0.25);
  EXPECT_GE(smallest_region(fused.back(), 0.75).area_px2(),
            smallest_region(gaussian_screen({{800, 500}}, 100), 0.75).area_px2());
}

TEST(Smoother, ShowsASaccadeByItsSecondFrameButNotAGlitch) {
  Smoother smoother;
  int frame = 0;
  const auto step = [&](double x_px) { return smoother.update(gaussian_screen({{x_px, 500}}, 80), ++frame / 30.0); };
  for (int i = 0; i < 10; ++i) step(400);
  EXPECT_NEAR(step(1200).point_px.x, 400, 1);
  EXPECT_NEAR(step(400).point_px.x, 400, 1);
  EXPECT_TRUE(smallest_region(step(1200), 0.95).contains({1200, 500}));
  EXPECT_NEAR(step(1200).point_px.x, 1200, 1);
  frame += 30;  // After a gap nothing is carried over.
  EXPECT_NEAR(step(1170).point_px.x, 1170, 1e-6);
}

}  // namespace
}  // namespace gazemap::test
