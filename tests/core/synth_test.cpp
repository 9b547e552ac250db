#include <opencv2/imgproc.hpp>

#include "core/synth/iris_fit.h"
#include "core/synth/jobs.h"
#include "core/synth/texture.h"
#include "tests/support/faces.h"
#include "tests/support/files.h"

namespace gazemap::test {
namespace {

/// The centre of the first eye's iris in millimetres, from a render in which nothing else is blue.
cv::Point2d iris_mm(Slope gaze) {
  synth::Person painted = person();
  painted.eyes.iris = {5, 0, 0};
  synth::Scene scene = looking_at({});
  scene.camera = Camera::for_image(scene.size_px, 20);
  scene.head_angles_rad = {};
  scene.target_mm = scene.head_mm + synth::Vec3(direction_of(gaze)) * 1e5;
  scene.expression.upper_lid_mm = 4;
  scene.expression.squint = -1.5;
  Random random(1);
  const FaceImage face = synth::render(pack().mesh, painted, scene, random).face;
  std::vector<cv::Mat> planes;
  cv::split(make_crop(face, {.size_px = {120, 100}, .eye_gap_px = 252, .between_eyes_px = {186, 50}}), planes);
  const cv::Moments blob = cv::moments(planes[0] - planes[2] > 40, true);
  return cv::Point2d(blob.m10, blob.m01) / blob.m00 / 4;
}

TEST(Renderer, TheIrisMovesAsAnEyeballsWould) {
  // The iris is some 10 to 12 mm from the pivot, and these looks are 11.3 degrees to either side.
  const cv::Point2d sideways = iris_mm({0.2, 0}) - iris_mm({-0.2, 0});
  const cv::Point2d downward = iris_mm({0, 0.2}) - iris_mm({0, -0.2});
  EXPECT_NEAR(sideways.x, 4.6, 0.6);
  EXPECT_NEAR(sideways.y, 0, 0.3);
  EXPECT_NEAR(downward.y, 3.6, 0.7);
  EXPECT_NEAR(downward.x, 0, 0.3);
}

TEST(Renderer, LidsFollowTheGazeAndCloseInABlink) {
  const auto opening_mm = [](const synth::Scene& scene) {
    Random random(1);
    return synth::render(pack().mesh, person(), scene, random).opening_mm[0];
  };
  synth::Scene scene = looking_at({840, 0});
  EXPECT_GT(opening_mm(scene), opening_mm(looking_at({840, 1050})) + 1.5);
  scene.expression.blink = 1;
  EXPECT_LT(opening_mm(scene), 0.5);
}

TEST(Samples, TheSameSeedGivesTheSameFilesOnAnyThreads) {
  const Scratch scratch;
  synth::write_samples(pack(), scratch / "one", 25, 7, {});
  cv::setNumThreads(3);
  synth::write_samples(pack(), scratch / "three", 25, 7, {});
  synth::write_samples(pack(), scratch / "other", 25, 8, {});
  for (const char* name : {"samples.csv", "0000/0000024.jpg"}) {
    EXPECT_EQ(read_file(scratch / "one" / name), read_file(scratch / "three" / name));
    EXPECT_NE(read_file(scratch / "one" / name), read_file(scratch / "other" / name));
  }
  const SampleSet set = SampleSet::load(scratch / "one");
  EXPECT_THAT(set.samples, testing::AllOf(testing::SizeIs(25), testing::Each(testing::Field(&Sample::held_out, true))));
  EXPECT_THAT([&] { synth::write_samples(pack(), scratch / "one", 1, 7, {}); }, fails_with("not empty"));
}

TEST(FacePack, SavesWhatItLoaded) {
  const Scratch scratch;
  pack().save(scratch / "copy");
  const auto copy = synth::FacePack::load(scratch / "copy");
  EXPECT_EQ(copy.mesh.neutral, pack().mesh.neutral);
  EXPECT_EQ(copy.heads.at(0).face_jpeg, pack().heads[0].face_jpeg);
  EXPECT_LT(std::filesystem::file_size(scratch / "copy"), 2'000'000);
}

TEST(IrisFit, FindsDrawnIrisesFromARoughGuess) {
  cv::Mat3b texture(synth::kFaceTexture.size_px, cv::Vec3b::all(200));
  const std::array<synth::Vec3, 2> truth{{{-31, 1, 0}, {32, 0.5, 0}}};
  for (const synth::Vec3& centre : truth)
    cv::circle(texture, synth::kFaceTexture.to_px(centre), 11, cv::Scalar::all(40), cv::FILLED);
  const synth::Vec3 error(0.6, -0.7, 0);
  const auto found =
      synth::fit_irises(texture, cv::Mat1b(texture.size(), 255), {{truth[0] + error, truth[1] - error}, 6.3});
  EXPECT_NEAR(found.radius_mm, 5.5, 0.2);
  for (size_t eye = 0; eye < 2; ++eye) EXPECT_LT(cv::norm(found.centres_mm.at(eye) - truth.at(eye)), 0.25);
}

}  // namespace
}  // namespace gazemap::test
