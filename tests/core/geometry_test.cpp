#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>

#include "core/examples/input.h"
#include "core/geometry/crop.h"
#include "core/geometry/rig.h"
#include "core/imaging/random.h"
#include "core/nets/architectures.h"

namespace gazemap::test {
namespace {

const Camera kCamera = Camera::for_image({640, 480});

/// The eyes of a head that faces the camera.
EyeCorners corners_at(const cv::Vec3d& eyes_mm, double roll_rad = 0, const Camera& camera = kCamera) {
  const cv::Vec3d across = cv::normalize((rotation_z(roll_rad) * cv::Vec3d(0, 1, 0)).cross(eyes_mm));
  return {camera.project(eyes_mm - across * 45), camera.project(eyes_mm - across * 18),
          camera.project(eyes_mm + across * 18), camera.project(eyes_mm + across * 45)};
}

TEST(Camera, AssumesATypicalWebcamOrTakesTheFieldOfView) {
  EXPECT_DOUBLE_EQ(kCamera.focal_px, 600);
  EXPECT_DOUBLE_EQ(Camera::for_image({720, 1280}).focal_px, 900);
  EXPECT_NEAR(Camera::for_image({640, 480}, 90).focal_px, 320, 1e-9);
}

TEST(Rig, AxesAreAsDocumented) {
  const cv::Vec3d eyes_mm(0, 0, 500);
  const FaceView view = FaceView::of(kCamera, corners_at(eyes_mm));
  // The user's bottom right corner is towards the image's left, and down.
  EXPECT_LT(cv::norm(transformed(Rig().slope_from_screen(view, eyes_mm), {1680, 1050}) - Slope(-237, 308) / 500), 1e-9);
  EXPECT_LT(
      cv::norm(transformed(Rig{.mirrored = true}.slope_from_screen(view, eyes_mm), {1680, 0}) - Slope(237, 12) / 500),
      1e-9);
}

TEST(Rig, HomographyAgreesWithRaysFromAnyHeadPosition) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const cv::Vec3d eyes_mm{random.uniform(-150, 150), random.uniform(-100, 100), random.uniform(400, 900)};
    const FaceView view = FaceView::of(kCamera, corners_at(eyes_mm, random.uniform(-0.5, 0.5)));
    EXPECT_LT(cv::norm(view.eyes_in_camera_mm({}) - eyes_mm), 1.5);
    const Rig rig{.camera_mm = {random.uniform(-200, 200), random.uniform(-30, 320)}, .mirrored = random.chance(0.5)};
    const cv::Point2d target_px{random.uniform(0, 1680), random.uniform(0, 1050)};
    const cv::Vec3d gaze =
        view.view_from_camera.t() * direction_of(transformed(rig.slope_from_screen(view, eyes_mm), target_px));
    EXPECT_LT(angle_between_deg(gaze, rig.point_in_camera_mm(target_px) - eyes_mm), 1e-6);
  }
}

TEST(Crop, PutsTheEyesInTheSamePlaceAtAnySizeAndRoll) {
  Random random(2);
  for (int trial = 0; trial < 20; ++trial) {
    const cv::Size size = cv::Size(640, 480) * (1 + trial % 4);
    const Camera camera = Camera::for_image(size);
    const cv::Vec3d eyes_mm{random.uniform(-120, 120), random.uniform(-80, 80), random.uniform(400, 700)};
    FaceImage face{cv::Mat3b(size, cv::Vec3b()), camera, corners_at(eyes_mm, random.uniform(-0.5, 0.5), camera)};
    cv::circle(face.bgr, eye_centre(face.corners_px, 0) * 16, cvRound(eye_gap(face.corners_px)), cv::Scalar::all(255),
               cv::FILLED, cv::LINE_AA, 4);
    for (const bool flipped : {false, true}) {
      CropSpec spec = crop_spec(kEyeStrip);
      spec.flipped = flipped;
      cv::Mat grey;
      cv::extractChannel(make_crop(flipped ? face : face.trimmed(), spec), grey, 0);
      const cv::Moments blob = cv::moments(grey);
      EXPECT_NEAR(blob.m10 / blob.m00, flipped ? 79.5 : 19.5, 0.25);
      EXPECT_NEAR(blob.m01 / blob.m00, 12, 0.25);
    }
  }
}

TEST(Crop, AveragesFineDetailAndSurvivesEyesBesideTheImage) {
  FaceImage face{cv::Mat3b(480, 640, cv::Vec3b()), kCamera, corners_at({0, 0, 160})};
  for (int x = 0; x < 640; x += 2) face.bgr.col(x) = cv::Vec3b::all(200);
  EXPECT_LT(cv::norm(make_crop(face, crop_spec(kEyeStrip)), cv::Mat3b(25, 100, cv::Vec3b::all(100)), cv::NORM_INF), 2);
  face.corners_px = corners_at({-300, 400, 200});
  EXPECT_EQ(make_crop(face, crop_spec(kEyeStrip)).size(), cv::Size(100, 25));
}

}  // namespace
}  // namespace gazemap::test
