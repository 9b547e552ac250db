#include "core/synth/close_ups.h"

namespace gazemap::synth {

std::pair<Person, bool> random_person(const FacePack& pack, Random& random) {
  const auto pick = [&] { return &pack.heads[random.below(pack.heads.size())]; };
  const BakedHead* head = pick();
  const BakedHead* other = pick();
  while (other->held_out() != head->held_out()) other = pick();
  return {Person::varied(pack.mesh, *head, *other, random), head->held_out()};
}

std::vector<CloseUp> render_close_ups(const FacePack& pack, int count, Random& random) {
  const auto [person, held_out] = random_person(pack, random);
  std::vector<CloseUp> close_ups;
  for (int i = 0; i < count; ++i) {
    const Scene scene = random_close_up(pack, random);
    Rendering rendering = render(pack.mesh, person, scene, random);
    const bool empty = random.chance(0.02F);
    if (empty) rendering.face.bgr = render_clutter(pack, scene, random);
    const Sample sample{.person = empty ? "" : person.name,
                        .held_out = held_out,
                        .camera = scene.camera,
                        .corners_px = rendering.face.corners_px,
                        .gaze = slope_of(rendering.gaze),
                        .head = slope_of(rendering.head_direction),
                        .opening_mm = rendering.opening_mm};
    close_ups.emplace_back(sample, encode_jpeg(rendering.face.bgr, 55 + random.below(42)));  // The webcam's last step.
  }
  return close_ups;
}

}  // namespace gazemap::synth
