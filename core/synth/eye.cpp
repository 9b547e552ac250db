#include "core/synth/eye.h"

namespace gazemap::synth {
namespace {

constexpr float kEyeballRadiusMm = 12;
constexpr float kCorneaRadiusMm = 7.8F;
constexpr float kCorneaIndex = 1.376F;

/// Where a ray enters a sphere or, if it misses, passes nearest.
Vec3 hit_sphere(const Vec3& origin, const Vec3& ray, const Vec3& centre, float radius) {
  const Vec3 nearest = origin + ray * (centre - origin).dot(ray);
  return nearest - ray * std::sqrt(std::max(0.F, radius * radius - (nearest - centre).dot(nearest - centre)));
}

float length(const Vec3& v) { return std::sqrt(v.dot(v)); }

}  // namespace

EyeShader::EyeShader(const FaceMesh& mesh, const Person& person, const PosedFace& face, size_t eye,
                     float pupil_radius_mm, const Canvas& canvas)
    : canvas_(canvas),
      look_(person.eyes),
      eye_(face.eyes.at(eye)),
      pupil_radius_mm_(pupil_radius_mm),
      limbus_mm_(std::sqrt(kEyeballRadiusMm * kEyeballRadiusMm - look_.iris_radius_mm * look_.iris_radius_mm)),
      cornea_centre_mm_(eye_.centre_mm +
                        eye_.axis * (limbus_mm_ - std::sqrt(kCorneaRadiusMm * kCorneaRadiusMm -
                                                            look_.iris_radius_mm * look_.iris_radius_mm))),
      inner_corner_mm_(face.vertices[mesh.lids.at(eye).inner_corner]),
      outer_corner_mm_(face.vertices[mesh.lids.at(eye).outer_corner]),
      flesh_(mix(person.lid_colour, look_.sclera, 0.3F).mul({0.62F, 0.58F, 0.85F})),
      upper_lid_(sorted_across(mesh.lids.at(eye).upper, face.vertices)),
      lower_lid_(sorted_across(mesh.lids.at(eye).lower, face.vertices)) {
  for (int i = 0; i < kLightDirections; ++i) {
    visible_.at(i) = static_cast<float>(mesh.eye_visibility(i, static_cast<int>(eye))) / 255;
  }
}

Colour EyeShader::iris_colour(const Vec3& entry, const Vec3& ray, const Vec3& normal) const {
  constexpr float kIrisBehindLimbusMm = 0.5F;
  const float cosine = -ray.dot(normal);
  const float ratio = 1 / kCorneaIndex;
  const Vec3 bent = ray * ratio + normal * (ratio * cosine - std::sqrt(1 - ratio * ratio * (1 - cosine * cosine)));
  const Vec3 iris_centre = eye_.centre_mm + eye_.axis * (limbus_mm_ - kIrisBehindLimbusMm);
  const Vec3 offset =
      entry + bent * ((iris_centre - entry).dot(eye_.axis) / std::min(-0.1F, bent.dot(eye_.axis))) - iris_centre;
  const float radius_mm = length(offset);
  const float angle = cv::fastAtan2(offset[1], offset[0]);
  const float fibres = 1 + 0.13F * std::sin(0.35F * angle) + 0.1F * std::sin(0.122F * angle + radius_mm);
  const float rim = 1 - look_.limbus_darkness * smoothstep(0.7F, 0.95F, radius_mm / look_.iris_radius_mm);
  const Colour pupil = Colour::all(std::min(0.006F, 0.5F * luminance(look_.iris)));
  return mix(pupil, look_.iris * (1.25F * fibres * rim), smoothstep(-0.3F, 0.3F, radius_mm - pupil_radius_mm_));
}

float EyeShader::lid_shadow(const Vec3& point) const {
  const float below_upper_mm = std::max(0.F, height_at(upper_lid_, point[0]) - point[1]);
  const float above_lower_mm = std::max(0.F, point[1] - height_at(lower_lid_, point[0]));
  const float depth = canvas_.room.lid_shadow;
  const float from_corner_mm =
      std::min(std::abs(point[0] - outer_corner_mm_[0]), 3 + std::abs(point[0] - inner_corner_mm_[0]));
  return (1 - (0.55F + 0.5F * depth) * smoothstep(1.5F + 5 * depth, 0, below_upper_mm)) *
         (1 - 0.2F * smoothstep(1.2F, 0, above_lower_mm)) * (1 - depth * smoothstep(9, 0, from_corner_mm));
}

Colour EyeShader::shade(int x, int y) const {
  const Vec3 camera = canvas_.camera_in_head();
  const Vec3 ray = canvas_.ray_in_head(x, y);
  Vec3 point = hit_sphere(camera, ray, cornea_centre_mm_, kCorneaRadiusMm);
  Vec3 normal = unit(point - cornea_centre_mm_);
  const bool on_cornea = (point - eye_.centre_mm).dot(eye_.axis) > limbus_mm_ && ray.dot(normal) < -0.01F;
  if (!on_cornea) {
    point = hit_sphere(camera, ray, eye_.centre_mm, kEyeballRadiusMm);
    normal = unit(point - eye_.centre_mm);
  }
  const Vec3 offset = point - eye_.centre_mm;
  const float off_axis_mm = offset.dot(eye_.axis) > 0 ? length(offset.cross(eye_.axis)) : kEyeballRadiusMm;
  const float white = smoothstep(-0.8F, 1.2F, (off_axis_mm - look_.iris_radius_mm) / look_.limbus_blur_mm);

  const float from_caruncle_mm = length((inner_corner_mm_ - point).cross(ray));
  Colour albedo = mix(look_.sclera * 1.35F, flesh_,
                      0.75F * smoothstep(9, 2, from_caruncle_mm) + 0.25F * smoothstep(5, 3, from_caruncle_mm));
  if (white < 1) {
    albedo = mix(on_cornea ? iris_colour(point, ray, normal) : look_.iris * (1 - look_.limbus_darkness), albedo, white);
  }
  // Tears and the lid's wet rim soften the lower edge.
  albedo = mix(albedo, flesh_, 0.6F * smoothstep(0.8F, -0.2F, point[1] - height_at(lower_lid_, point[0])));
  const float shadow = lid_shadow(point);
  const Vec3 lit_normal = unit(mix(eye_.axis, normal, white) + Vec3(0, 0, 0.8F));  // Tissue scatters the light.
  // Reflections follow the portrait's exposure, or they would wash out dark irises.
  const float fresnel = (on_cornea ? 0.025F : 0.01F) * std::min(1.F, 0.3F + 2 * luminance(look_.sclera));
  return albedo.mul(canvas_.light.diffuse(lit_normal, visible_)) * shadow +
         canvas_.reflection(point, ray, normal) * (fresnel * shadow * smoothstep(0.55F, 0.25F, normal[1]));
}

Strokes eyelashes(const FaceMesh& mesh, const Person& person, const PosedFace& face) {
  Strokes lashes;
  Random random(1);
  for (size_t eye = 0; eye < 2; ++eye) {
    const Vertices lid = sorted_across(mesh.lids.at(eye).upper, face.vertices);
    const PosedEye& posed = face.eyes.at(eye);
    const cv::Matx33f lowered = rotation_x(person.eyes.lash_droop_rad + posed.lid_drop_mm / 13);
    const Colour colour = person.lid_colour * 0.03F;
    const Vec3 to_roots = lowered * Vec3(0, 0.4F, 1.2F);
    for (size_t i = 2; i + 1 < lid.size(); ++i) {
      lashes.push_back({lid[i - 1] + to_roots, lid[i] + to_roots, person.eyes.lash_line_mm, colour, 0.5F});
    }
    for (size_t i = 3; i < 3 * (lid.size() - 2); ++i) {
      const Vec3 root = mix(lid[i / 3], lid[i / 3 + 1], static_cast<float>(i % 3) / 3) + to_roots;
      const float across_mm = root[0] - posed.centre_mm[0];
      const float length_mm =
          person.eyes.lash_length_mm * random.uniform(0.6F, 1) * smoothstep(-15, -2, across_mm * side_of(eye));
      const Vec3 heading{across_mm / 25 + random.normal(0.1F * side_of(eye), 0.15F), random.normal(-0.1F, 0.12F), 1};
      const Vec3 bend = root + lowered * unit(heading) * (0.55F * length_mm);
      const Vec3 tip = bend + lowered * unit(heading + Vec3(0, 0.7F, 0)) * (0.45F * length_mm);
      lashes.push_back({root, bend, 0.11F, colour, person.eyes.lash_opacity});
      lashes.push_back({bend, tip, 0.05F, colour, person.eyes.lash_opacity});
    }
  }
  return lashes;
}

}  // namespace gazemap::synth
