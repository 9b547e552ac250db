#include "core/synth/scenes.h"

#include <opencv2/imgproc.hpp>

namespace gazemap::synth {
namespace {

/// Most looks fall on a screen below the camera; the rest cover the whole map.
Slope random_gaze(Random& random) {
  if (random.chance(0.72F)) return {random.normal(0, 0.23F), random.normal(0.21F, 0.16F)};
  const double angle = random.uniform(0, 2 * std::numbers::pi_v<float>);
  return Slope(0, 0.05) + Slope(0.82 * std::cos(angle), 0.72 * std::sin(angle)) * std::pow(random.uniform(0, 1), 0.6);
}

/// The head turns part of the way, and never leaves the eyes more than they can do.
Vec3 random_head_angles(Slope gaze, Random& random) {
  const auto yaw = static_cast<float>(std::atan(gaze.x));
  const auto pitch = static_cast<float>(std::atan(gaze.y));
  const float spread = random.chance(0.25F) ? 1.6F : 1;
  return {std::clamp(random.normal(0.3F * yaw, 0.15F * spread), yaw - 0.62F, yaw + 0.62F),
          std::clamp(random.normal(0.3F * pitch, 0.15F * spread), pitch - 0.65F, pitch + 0.42F),
          random.normal(0, 0.04F)};
}

Expression random_expression(Random& random) {
  return {.blink = random.chance(0.07F) ? std::min(1.F, random.uniform(0.3F, 1.4F)) : 0,
          .upper_lid_mm = random.normal(0.1F, 0.6F),
          .squint = random.chance(0.15F) ? random.uniform(0, 0.7F) : random.uniform(-0.2F, 0.15F),
          .smile = random.chance(0.15F) ? random.uniform(0, 0.7F) : 0,
          .brows = random.chance(0.4F) ? random.normal(0, 0.3F) : 0,
          .pupil_radius_mm = random.uniform(1.2F, 2.8F)};
}

}  // namespace

Scene random_close_up(const FacePack& pack, Random& random) {
  const float distance_mm = random.uniform(350, 850);
  const int unit_px = cvRound(random.log_uniform(12, 31));  // The eyes are 36 to 93 pixels apart.
  const Slope gaze = random_gaze(random);
  const Vec3 head_mm(0, 0, distance_mm);
  return {.camera = {.focal_px = unit_px * 3.0 * distance_mm / 63,
                     .centre_px = {unit_px * 3.5 + random.uniform(-1, 0), unit_px * 2.3 + random.uniform(-1, 0)}},
          .size_px = {7 * unit_px, 6 * unit_px},
          .head_mm = head_mm,
          .head_angles_rad = random_head_angles(gaze, random),
          .target_mm = head_mm + Vec3(direction_of(gaze)) * (distance_mm * random.uniform(0.95F, 1.25F)),
          .expression = random_expression(random),
          .room = Room::random(pack.environments, random),
          .webcam = Webcam::random(random)};
}

Scene desk_scene(const FacePack& pack, const Rig& rig, cv::Size size_px, Random& random) {
  Scene scene{.camera = Camera::for_image(size_px, rig.camera_fov_deg),
              .size_px = size_px,
              .head_mm = {random.normal(0, 15), random.normal(-10, 10), random.uniform(500, 580)},
              .room = {.environment = pack.environments.at(random.below(pack.environments.size()))}};
  scene.room.environment_from_camera = rotation_y(random.uniform(-3, 3));
  const cv::Point2d centre_px = cv::Point2d(rig.screen_px) / 2;
  look_at(rig, centre_px, centre_px, scene);
  return scene;
}

void look_at(const Rig& rig, cv::Point2d target_px, cv::Point2d head_target_px, Scene& scene) {
  constexpr double kHeadShare = 0.3;
  scene.target_mm = rig.point_in_camera_mm(target_px);
  const Slope heading = slope_of(rig.point_in_camera_mm(head_target_px) - cv::Vec3d(scene.head_mm));
  scene.head_angles_rad = cv::Vec3d(std::atan(heading.x), std::atan(heading.y), 0) * kHeadShare;
}

cv::Mat3b render_clutter(const FacePack& pack, const Scene& scene, Random& random) {
  Camera wide = scene.camera;
  wide.focal_px = random.log_uniform(0.1F, 1) * static_cast<float>(scene.size_px.width);
  cv::Mat3f radiance = render_background(scene.room, wide, scene.size_px);
  if (random.chance(0.5F)) {
    // Hair, clothes and chins: what is left where a face was a moment ago.
    const cv::Mat3b body = decode_image(pack.heads.at(random.below(pack.heads.size())).surround_jpeg);
    const cv::Size size = cv::Size(7, 6) * (8 + random.below(20));
    const cv::Point corner{random.below(body.cols - size.width), body.rows - size.height - random.below(30)};
    body(cv::Rect(corner, size)).convertTo(radiance, CV_32F, 1 / 255.0);
    cv::resize(radiance.mul(radiance), radiance, scene.size_px);
  }
  const auto anywhere = [&] { return cv::Point{random.below(radiance.cols), random.below(radiance.rows)}; };
  for (int shapes = random.below(12); shapes > 0; --shapes) {
    const Colour colour = Colour{random.uniform(0.5F, 1), random.uniform(0.6F, 1), 1} * random.log_uniform(0.01F, 1);
    const cv::Rect box{anywhere(), anywhere()};
    if (random.chance(0.3F)) {
      radiance(box) = colour;
    } else if (random.chance(0.3F)) {
      cv::circle(radiance, box.tl(), box.width / 6, colour, cv::FILLED);
    } else {
      cv::line(radiance, box.tl(), anywhere(), colour, 1 + random.below(6));
    }
  }
  return scene.webcam.develop(radiance, scene.size_px, random);
}

}  // namespace gazemap::synth
