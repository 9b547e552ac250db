#include <gmock/gmock.h>

#include "core/gaze/regions.h"
#include "core/imaging/random.h"
#include "tests/support/maps.h"

namespace gazemap::test {
namespace {

/// A made-up person whom the network misjudges in a steady way.
struct Subject {
  Slope bias;
  cv::Vec2d gain{1, 1};
  float noise = 0.035F;

  KnownLook look(Random& random) const {
    const cv::Vec3d target_mm = Rig().point_in_camera_mm({random.uniform(50, 1630), random.uniform(50, 1000)});
    const Slope truth = slope_of(target_mm - cv::Vec3d(0, 0, 500));
    // Like real people, they are read as looking higher than they do.
    const Slope seen = Slope(truth.x * gain[0], 0.3 + (truth.y - 0.3) * gain[1]) + bias +
                       Slope{random.normal(0, noise), random.normal(0, noise)};
    return {gaussian_observation(seen, 0.05), target_mm};
  }
  std::vector<KnownLook> looks(int count, Random& random) const {
    std::vector<KnownLook> list(count);
    std::ranges::generate(list, [&] { return look(random); });
    return list;
  }
};

double mean_error(const Calibration& calibration, const std::vector<KnownLook>& looks) {
  double sum = 0;
  for (const auto& [observation, target] : looks)
    sum += cv::norm(calibration.correct(observation).mean - observation.slope_to(target));
  return sum / static_cast<double>(looks.size());
}

TEST(Calibration, RemovesBiasAndGain) {
  Random random(1);
  const Subject subject{.bias = {0.05, -0.12}, .gain = {0.85, 0.75}, .noise = 0.015F};
  const auto tests = subject.looks(50, random);
  EXPECT_GT(mean_error(Calibration(), tests), 0.1);
  EXPECT_LT(mean_error(Calibration(subject.looks(16, random)), tests), 0.035);
}

TEST(Calibration, FewPointsHelpAndMoreHelpMore) {
  Random random(2);
  std::map<int, double> errors;
  for (int trial = 0; trial < 60; ++trial) {
    const Subject subject{.bias = {random.normal(0, 0.035), random.normal(0, 0.07)},
                          .gain = {random.normal(1, 0.1), random.normal(0.9, 0.15)}};
    const auto tests = subject.looks(10, random);
    for (const int count : {0, 1, 5, 16}) errors[count] += mean_error(Calibration(subject.looks(count, random)), tests);
  }
  EXPECT_LT(errors[1], errors[0]);
  EXPECT_LT(errors[5], errors[1]);
  EXPECT_LT(errors[16], errors[5]);
}

TEST(Calibration, RejectsStrayLooks) {
  Random random(3);
  const Subject subject{.bias = {0.04, 0.1}, .noise = 0.02F};
  for (const int count : {5, 9, 16}) {
    auto looks = subject.looks(count, random);
    looks[2].observation = gaussian_observation(looks[2].observation.map.mean - Slope(0.2, 0.4), 0.05);
    const Calibration calibration(looks);
    EXPECT_FALSE(calibration.accepted()[2]);
    EXPECT_EQ(std::ranges::count(calibration.accepted(), true), count - 1);
    EXPECT_LT(mean_error(calibration, subject.looks(30, random)), 0.04);
  }
}

TEST(Calibration, RepeatedPicturesAreNotMoreEvidence) {
  Random random(4);
  const auto once = Subject().looks(5, random);
  std::vector<KnownLook> repeated;
  for (const KnownLook& look : once) repeated.insert(repeated.end(), 6, look);
  const Observation& probe = once[0].observation;
  EXPECT_LT(cv::norm(Calibration(repeated).correct(probe).variance - Calibration(once).correct(probe).variance), 1e-9);
}

TEST(Calibration, RegionsGrowToStayTrueForANoisyPerson) {
  Random random(5);
  std::map<float, double> areas;
  for (const float noise : {0.045F, 0.09F}) {
    cv::Vec2d covered;
    constexpr int kPeople = 25;
    constexpr int kLooks = 12;
    for (int trial = 0; trial < kPeople; ++trial) {
      Subject subject{.bias = {random.normal(0, 0.035), random.normal(0, 0.07)}, .noise = noise};
      const Calibration calibration(subject.looks(16, random));
      subject.bias += Slope{random.normal(0, 0.01), random.normal(0, 0.025)};
      for (const auto& [observation, target] : subject.looks(kLooks, random)) {
        const ScreenMap map = project_to_screen({}, observation, calibration.correct(observation));
        const cv::Point2d target_px = point_on_screen({}, observation, observation.slope_to(target));
        for (const int i : {0, 1}) covered[i] += smallest_region(map, i == 0 ? 0.75 : 0.95).contains(target_px) ? 1 : 0;
        areas[noise] += smallest_region(map, 0.75).area_px2();
      }
    }
    EXPECT_NEAR(covered[0] / (kPeople * kLooks), 0.75, 0.11) << noise;
    EXPECT_NEAR(covered[1] / (kPeople * kLooks), 0.95, 0.05) << noise;
  }
  EXPECT_GT(areas[0.09F], 1.5 * areas[0.045F]);
}

TEST(Calibration, RegionsWidenAwayFromTheCalibratedPose) {
  Random random(7);
  const Calibration calibration(Subject().looks(16, random));
  Observation observation = gaussian_observation({0, 0.3}, 0.05);
  const double at_home = calibration.correct(observation).variance[1];
  observation.head = {0.2, -0.25};
  EXPECT_GT(calibration.correct(observation).variance[1], 1.5 * at_home);
}

TEST(Calibration, OnePointRemovesDrift) {
  Random random(6);
  Subject subject{.noise = 0.005F};
  Calibration calibration(subject.looks(9, random));
  subject.bias = {0.06, -0.08};
  const auto tests = subject.looks(20, random);
  EXPECT_GT(mean_error(calibration, tests), 0.09);
  calibration.remove_drift(subject.looks(1, random));
  EXPECT_LT(mean_error(calibration, tests), 0.02);
}

}  // namespace
}  // namespace gazemap::test
