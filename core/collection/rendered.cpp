#include "core/collection/rendered.h"

#include <format>
#include <set>

#include "core/base/error.h"
#include "core/collection/participant_writer.h"
#include "core/collection/protocol.h"
#include "core/synth/scenes.h"

namespace gazemap {
namespace {

using namespace synth;

/// Rendering just the face is ten times quicker than the whole frame.
void aim_camera_at_head(Scene& scene) {
  const double gap_px = scene.camera.focal_px * 63 / scene.head_mm[2];
  const cv::Point2d corner_px = scene.camera.project(scene.head_mm) - cv::Point2d(1.2, 0.8) * gap_px;
  scene.camera = scene.camera.cropped(cv::Point(corner_px));
  scene.size_px = cv::Size2d(2.4, 2.1) * gap_px;
}

void render_participant(const FacePack& pack, const BakedHead& head, const Protocol& protocol, int clicks,
                        Random& random, ParticipantWriter& writer) {
  const Person person = Person::varied(pack.mesh, head, head, random);
  const int parts = protocol.sessions * static_cast<int>(protocol.recordings.size());
  const float own_distance_mm = random.normal(560, 60);
  Look look;
  Scene desk = desk_scene(pack, look.rig, {640, 480}, random);
  for (int part = 0; part < parts; ++part) {
    look.session = 1 + part / static_cast<int>(protocol.recordings.size());
    look.recording = 1 + part % static_cast<int>(protocol.recordings.size());
    const Protocol::Recording& recording = protocol.recordings[look.recording - 1];
    look.head_condition = recording.head;
    look.asked_distance_cm = recording.distance_cm;
    if (look.recording == 1) {
      desk.room = Room::random(pack.environments, random);
      desk.webcam = Webcam::random(random);
    }
    desk.head_mm = {random.normal(0, 25), random.normal(10, 25),
                    recording.distance_cm > 0 ? random.normal(10 * static_cast<float>(recording.distance_cm), 12)
                                              : own_distance_mm};
    const float freedom = recording.head == "free" ? 1 : 0.15F;
    const cv::Point2d centre_px = cv::Point2d(look.rig.screen_px) / 2;
    for (int click = part * clicks / parts; click < (part + 1) * clicks / parts; ++click) {
      look.click_px = look.target_px =
          cv::Point{random.below(look.rig.screen_px.width), random.below(look.rig.screen_px.height)};
      look.target_in_camera_mm = look.rig.point_in_camera_mm(look.target_px);
      Scene scene = desk;
      scene.head_mm += Vec3{random.normal(0, 20), random.normal(0, 10), random.normal(0, 15)} * freedom;
      look_at(look.rig, look.target_px, centre_px + (look.target_px - centre_px) * freedom, scene);
      scene.head_angles_rad +=
          Vec3{random.normal(0, 0.07F), random.normal(0, 0.06F), random.normal(0, 0.03F)} * freedom;
      aim_camera_at_head(scene);
      const Rendering seen = render(pack.mesh, person, scene, random);
      const cv::Vec3d to_target = look.target_in_camera_mm - cv::Vec3d(scene.head_mm);
      const SeenFace face{.image = seen.face,
                          .head = slope_of(seen.face.view().view_from_camera * seen.head_direction),
                          .opening_mm = std::max(seen.opening_mm[0], seen.opening_mm[1]),
                          .eyes_in_camera_mm = look.target_in_camera_mm - seen.gaze * cv::norm(to_target),
                          .real = false};
      writer.add(look, {&face, 1});
    }
  }
}

}  // namespace

void render_dataset(const FacePack& pack, const Path& folder, int people, int samples, std::uint64_t seed,
                    const Progress& progress) {
  std::set<std::string> seen;
  std::vector<const BakedHead*> heads;
  for (const BakedHead& head : pack.heads) {
    if (seen.insert(head.person).second) heads.push_back(&head);
  }
  if (people > std::ssize(heads))
    throw Error(std::format("the pack has only {} people; name a larger one with --pack", heads.size()));
  Random order(seed);
  for (size_t left = heads.size(); left > 1; --left) std::swap(heads[left - 1], heads[order.below(left)]);
  // Those whom the shipped models never saw come first.
  std::ranges::stable_partition(heads, &BakedHead::held_out);
  create_empty_folder(folder);
  const Protocol protocol = Protocol::of_dataset(folder);
  const auto add_person = [&](int i) {
    Random random(seed, i + 1);
    ParticipantWriter writer(folder, std::format("r{:03}", i + 1), ParticipantWriter::Mode::kBulk);
    render_participant(pack, *heads[i], protocol, (samples + i) / people, random, writer);
    writer.finish();
  };
  parallel_for(people, add_person, [&](int done, int total) {
    if (progress) progress(static_cast<int>(std::int64_t{samples} * done / total), samples);
  });
}

}  // namespace gazemap
