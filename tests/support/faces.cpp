#include "tests/support/faces.h"

namespace gazemap::test {
namespace {

cv::Mat3b picture_of(const synth::Scene& scene, bool mirrored) {
  cv::Mat3b bgr = photograph(scene).bgr;
  if (mirrored) cv::flip(bgr, bgr, 1);
  return bgr;
}

}  // namespace

const synth::FacePack& pack() {
  static const auto loaded = synth::FacePack::load(data_file("resources/faces/demo.facepack"));
  return loaded;
}

const synth::Person& person() {
  static const auto decoded = synth::Person::as_photographed(pack().mesh, pack().heads.at(0));
  return decoded;
}

synth::Scene looking_at(cv::Point2d target_px, const Rig& rig, const synth::Vec3& head_mm) {
  Random random(9);
  synth::Scene scene = synth::desk_scene(pack(), rig, {640, 480}, random);
  scene.head_mm = head_mm;
  synth::look_at(rig, target_px, target_px, scene);
  return scene;
}

FaceImage photograph(const synth::Scene& scene, int noise_seed) {
  Random random(noise_seed);
  return synth::render(pack().mesh, person(), scene, random).face;
}

std::vector<TargetLook> grid_looks(Tracker& tracker, const Rig& rig, bool mirrored) {
  std::vector<TargetLook> looks;
  for (const double y : {100, 525, 950}) {
    for (const double x : {100, 840, 1580}) {
      looks.push_back({tracker.find_face(picture_of(looking_at({x, y}, rig), mirrored)).value(), {x, y}});
    }
  }
  return looks;
}

double mean_error_px(Tracker& tracker, const Rig& rig, bool mirrored, const synth::Vec3& head_mm) {
  const std::vector<cv::Point2d> targets{{400, 300}, {1300, 250}, {350, 750}, {1250, 800}};
  double sum = 0;
  for (const cv::Point2d target : targets) {
    tracker.restart();
    sum += cv::norm(
        tracker.track(frame_of(picture_of(looking_at(target, rig, head_mm), mirrored))).gaze.value().map.point_px -
        target);
  }
  return sum / static_cast<double>(targets.size());
}

}  // namespace gazemap::test
