#include "core/synth/expression.h"

namespace gazemap::synth {

PosedFace pose_face(const FaceMesh& mesh, const Person& person, const Expression& expression, const Vec3& target_mm) {
  // Travel of each lid's middle per unit of the eye's vertical sine. The upper lid rides on the eyeball.
  constexpr float kUpperLidDownMm = 10;
  constexpr float kUpperLidUpMm = 8.5F;
  constexpr float kLowerLidMm = 3.8F;
  PosedFace face{.vertices = person.vertices};
  for (size_t eye = 0; eye < 2; ++eye) {
    const Lids& lids = mesh.lids.at(eye);
    const int upper = lids.upper_middle();
    const int lower = lids.lower_middle();
    const auto apply = [&](const char* shape, float weight) {
      add_scaled(face.vertices, mesh.shape(shape, eye), weight);
    };
    const auto move = [&](const char* shape, int vertex, float rise_mm) {
      apply(shape, rise_mm / mesh.shape(shape, eye)[vertex][1]);
    };
    const auto risen_mm = [&](int vertex) { return face.vertices[vertex][1] - person.vertices[vertex][1]; };

    PosedEye& posed = face.eyes.at(eye);
    posed.centre_mm = person.eye_centres_mm.at(eye);
    const Vec3 turn = unit(target_mm - posed.centre_mm) - person.rest_gaze;
    posed.centre_mm += turn.mul({person.eyes.pivot_offset_mm[0], person.eyes.pivot_offset_mm[1], 0});
    posed.axis = unit(target_mm - posed.centre_mm);

    const float outward = turn[0] * side_of(eye);
    apply(outward > 0 ? "eyeLookOut" : "eyeLookIn", 1.2F * person.eyes.corner_gain * std::abs(outward));
    apply(turn[1] > 0 ? "eyeLookUp" : "eyeLookDown", 1.1F * person.eyes.corner_gain * std::abs(turn[1]));
    move("eyeSquint", lower, turn[1] * kLowerLidMm * person.eyes.lower_lid_gain - risen_mm(lower));
    const float upper_mm = turn[1] * (turn[1] > 0 ? kUpperLidUpMm : kUpperLidDownMm) * person.eyes.upper_lid_gain +
                           expression.upper_lid_mm - risen_mm(upper);
    move(upper_mm > 0 ? "eyeWide" : "eyeBlink", upper, upper_mm);

    apply("eyeSquint", expression.squint);
    apply("mouthSmile", expression.smile);
    apply("cheekRaiser", 0.5F * expression.smile);
    apply("browDown", std::max(0.F, -expression.brows));
    for (const char* shape : {"browInnerUp", "browOuterUp"}) apply(shape, std::max(0.F, expression.brows));
    const float gap_mm = face.vertices[upper][1] - face.vertices[lower][1];
    move("eyeBlink", upper, -expression.blink * std::max(0.F, gap_mm + 0.7F));
    posed.lid_drop_mm = -risen_mm(upper);
  }
  return face;
}

}  // namespace gazemap::synth
