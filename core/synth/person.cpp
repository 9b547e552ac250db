#include "core/synth/person.h"

#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/synth/texture.h"

namespace gazemap::synth {
namespace {

Vertices shape_of(const FaceMesh& mesh, const BakedHead& head) {
  Vertices vertices = decode_lengths(head.shape_png);
  if (vertices.size() != mesh.neutral.size()) throw Error("a head in the face pack is damaged");
  add_scaled(vertices, mesh.neutral, 1);
  return vertices;
}

Vec3 rest_gaze_of(const BakedHead& head) { return head.photo_from_head.t() * Vec3(0, 0, 1); }

void build_surround(const BakedHead& head, Person& person) {
  const cv::Mat3b colour = decode_image(head.surround_jpeg);
  cv::Mat1b alpha = decode_image(head.surround_alpha_png);
  cv::GaussianBlur(alpha, alpha, {3, 3}, 0);
  cv::resize(alpha, alpha, colour.size());
  alpha = (alpha - 85) * 1.5;  // Pulls the edge in, off the photo's own background.
  cv::merge(std::vector<cv::Mat>{colour, alpha}, person.surround_texture);

  const cv::Mat1f depth = decode_lengths(head.surround_depth_png);
  for (int y = 0; y < depth.rows; ++y) {
    for (int x = 0; x < depth.cols; ++x) {
      const cv::Point2f mm = kSurroundGrid.to_mm(cv::Point(x, y));
      const Vec3 in_photo(mm.x, mm.y, depth(y, x));
      const int here = static_cast<int>(person.surround.size());
      person.surround.push_back(head.photo_from_head.t() * in_photo);
      person.surround_px.push_back(kSurroundTexture.to_px(in_photo));
      const bool behind_face = std::abs(mm.x - 5) < 50 && std::abs(mm.y) < 35;
      if (x == 0 || y == 0 || behind_face) continue;
      const int above = here - depth.cols;
      const cv::Rect cell =
          cv::Rect(person.surround_px[above - 1], person.surround_px[here]) & cv::Rect({}, alpha.size());
      if (cell.empty() || !cv::hasNonZero(alpha(cell))) continue;
      person.surround_triangles.emplace_back(above - 1, here - 1, here);
      person.surround_triangles.emplace_back(above - 1, here, above);
    }
  }
}

/// Most portraits smile, which narrows the eyes. Left so, a network would read a relaxed eye as looking up.
void relax_lids(const FaceMesh& mesh, Random& random, Person& person) {
  // From the pupil, as in the London set's neutral photographs.
  const float upper_mm = random.normal(3.7F, 0.7F);
  const float lower_mm = random.normal(-5.7F, 0.5F);
  const float share = random.uniform(0.3F, 1);
  for (size_t eye = 0; eye < 2; ++eye) {
    const float pupil_mm = (person.eye_centres_mm.at(eye) + person.rest_gaze * 12)[1];
    const auto move = [&](const char* name, int vertex, float wanted_mm) {
      const Vertices& shape = mesh.shape(name, eye);
      const float rise_mm = std::clamp(pupil_mm + wanted_mm - person.vertices[vertex][1], -2.F, 2.F);
      add_scaled(person.vertices, shape, share * rise_mm / shape[vertex][1]);
    };
    move("eyeWide", mesh.lids.at(eye).upper_middle(), upper_mm);
    move("eyeSquint", mesh.lids.at(eye).lower_middle(), lower_mm);
  }
}

/// Narrows, tilts and hoods the eye openings, since a few hundred portraits hold too few kinds of lid.
void reshape_lids(const FaceMesh& mesh, Random& random, Person& person) {
  const float height = random.chance(0.18F) ? random.uniform(-0.3F, 0) : random.normal(0.03F, 0.08F);
  const float width = random.normal(0, 0.04F);
  const float tilt = random.normal(0, 0.05F);
  const float hood_mm = random.chance(0.3F) ? random.uniform(0, 2.5F) : 0;
  const float fold_mm = random.chance(0.25F) ? random.uniform(0, 2) : 0;
  const auto falloff = [](const Vec3& offset, const Vec3& reach_mm) {
    const auto scaled = offset.div(reach_mm);
    return std::exp(-scaled.dot(scaled) / 2);
  };
  for (size_t eye = 0; eye < 2; ++eye) {
    const Lids& lids = mesh.lids.at(eye);
    const float side = side_of(eye);
    const Vec3 pupil = person.eye_centres_mm.at(eye) + person.rest_gaze * 12;
    const Vec3 crease = person.vertices[lids.upper_middle()] + Vec3(2 * side, 5, 1);
    const Vec3 canthus = person.vertices[lids.inner_corner] + Vec3(side, 2.5F, 1);
    for (Vec3& vertex : person.vertices) {
      const Vec3 offset = vertex - pupil;
      if (offset.dot(offset) > 40 * 40) continue;
      vertex +=
          Vec3(width * offset[0], height * offset[1] + tilt * side * offset[0], 0) * falloff(offset, {16, 11, 20}) +
          Vec3(0, -0.7F, 1) * (hood_mm * falloff(vertex - crease, {10, 3, 8})) +
          Vec3(0.7F * side, -0.6F, 0.7F) * (fold_mm * falloff(vertex - canthus, {4, 3.5F, 8}));
    }
  }
}

void vary_eyes(Random& random, EyeLook& eyes) {
  eyes.iris_radius_mm = eyes.iris_radius_mm + random.normal(0, 0.2F);
  eyes.limbus_blur_mm = random.uniform(0.45F, 1.1F);
  eyes.lash_line_mm = random.uniform(0.1F, 0.85F);
  eyes.limbus_darkness = random.uniform(0.2F, 0.7F);
  eyes.iris *= random.chance(0.25F) ? random.uniform(0.2F, 0.7F) : random.log_uniform(0.7F, 1.3F);
  eyes.sclera *= random.chance(0.3F) ? random.uniform(0.35F, 0.7F) : random.log_uniform(0.65F, 1.3F);
  eyes.pivot_offset_mm += cv::Vec2f{random.normal(0, 0.5F), random.normal(0, 0.5F)};
  eyes.upper_lid_gain = random.normal(0.88F, 0.2F);
  eyes.lower_lid_gain = random.normal(1, 0.3F);
  // Whatever the renderer does by rule of thumb must vary, or a network would read the gaze from it.
  eyes.corner_gain = random.uniform(0.1F, 1.2F);
  eyes.crease_fade_mm = random.uniform(-2, 8);
  eyes.lash_droop_rad = random.normal(0.05F, 0.25F);
  eyes.lash_length_mm = random.uniform(4, 8.5F);
  eyes.lash_opacity = random.uniform(0.25F, 0.9F);
}

/// Young skin in soft light shows no line under the eye, and a sclera in shade is no brighter than that skin.
/// A network that had never seen this would take the cheek for white under the iris, and so for a look up.
void hide_lower_lids(Random& random, Person& person) {
  const float share = random.uniform(0.5F, 1);
  person.eyes.sclera = mix(person.eyes.sclera, person.lid_colour * random.uniform(0.6F, 1.2F), share);
  const cv::Rect band(kFaceTexture.to_px({-70, 16, 0}), kFaceTexture.to_px({70, -36, 0}));
  cv::Mat3b smooth;
  cv::blur(person.texture(band), smooth, {21, 13});
  cv::Mat1f weight(band.size(), 0.F);
  for (const Vec3& centre : person.eye_centres_mm) {
    const cv::Point2f below_px =
        kFaceTexture.to_px(person.photo_from_head * centre + Vec3(0, -9, 0)) - cv::Point2f(band.tl());
    cv::ellipse(weight, cv::RotatedRect(below_px, cv::Size2f(34, 14) * kFaceTexture.px_per_mm, 0), share, cv::FILLED);
  }
  cv::blur(weight, weight, {9, 7});
  cv::blendLinear(smooth, person.texture(band), weight, 1 - weight, person.texture(band));
}

Strokes random_fringe(Random& random) {
  const Colour colour = Colour(0.6F, 0.8F, 1) * random.log_uniform(0.005F, 0.06F);
  const float end_y_mm = random.uniform(6, 32);
  const float sweep = random.normal(0, 0.3F);
  const float parting_x_mm = random.normal(0, 25);
  const float parting_mm = random.uniform(0, 18);
  Strokes strands;
  for (int i = 0; i < 70; ++i) {
    Vec3 point(random.uniform(-70, 70), 62, 0);
    if (std::abs(point[0] - parting_x_mm) < parting_mm) continue;
    const float drop_mm = (62 - end_y_mm - random.normal(0, 6)) / 3;
    const Vec3 step((sweep + random.normal(0, 0.15F) + point[0] / 300) * drop_mm, -drop_mm, 0);
    const Colour shade = colour * random.log_uniform(0.5F, 2);
    float radius_mm = random.uniform(1.2F, 3.5F);
    const auto on_forehead = [](const Vec3& p) { return Vec3(p[0], p[1], 28 - p[0] * p[0] / 130); };
    for (int piece = 0; piece < 3; ++piece, point += step, radius_mm *= 0.45F) {
      strands.push_back(
          {.from = on_forehead(point), .to = on_forehead(point + step), .radius_mm = radius_mm, .colour = shade});
    }
  }
  return strands;
}

}  // namespace

Person Person::as_photographed(const FaceMesh& mesh, const BakedHead& head) {
  Person person{
      .name = head.person,
      .vertices = shape_of(mesh, head),
      .texture = decode_image(head.face_jpeg),
      .photo_from_head = head.photo_from_head,
      .lid_colour = head.lid,
      .eye_centres_mm = head.eye_centres_mm,
      .rest_gaze = rest_gaze_of(head),
      .eyes = {.iris_radius_mm = head.iris_radius_mm,
               .limbus_darkness = 0.5F,
               .limbus_blur_mm = 0.8F,
               .iris = head.iris,
               .sclera = head.sclera,
               // Eyes turn sideways about a point some 2.5 mm deeper than the one they turn up and down about.
               .pivot_offset_mm = {1.4F, -0.6F},
               .upper_lid_gain = 1,
               .lower_lid_gain = 1,
               .corner_gain = 0.8F,
               .crease_fade_mm = 3.5F,
               .lash_droop_rad = 0,
               .lash_length_mm = 6,
               .lash_opacity = 0.5F,
               .lash_line_mm = 0.3F}};
  for (const Vec3& vertex : person.vertices)
    person.texture_px.push_back(kFaceTexture.to_px(head.photo_from_head * vertex));
  build_surround(head, person);
  return person;
}

Person Person::varied(const FaceMesh& mesh, const BakedHead& head, const BakedHead& other, Random& random) {
  Person person = as_photographed(mesh, head);
  const float share = random.uniform(-0.2F, 0.8F);
  cv::addWeighted(person.vertices, 1 - share, shape_of(mesh, other), share, 0, person.vertices);
  for (size_t eye = 0; eye < 2; ++eye) {
    person.eye_centres_mm.at(eye) = mix(head.eye_centres_mm.at(eye), other.eye_centres_mm.at(eye), share);
  }
  person.rest_gaze = unit(mix(person.rest_gaze, rest_gaze_of(other), share));
  const float eye_depth_mm = random.normal(0, 0.6F);
  for (Vec3& centre : person.eye_centres_mm) centre += person.rest_gaze * eye_depth_mm;
  if (random.chance(0.75F)) relax_lids(mesh, random, person);
  reshape_lids(mesh, random, person);
  vary_eyes(random, person.eyes);
  if (random.chance(0.3F)) hide_lower_lids(random, person);
  if (random.chance(0.55F)) person.glasses = Glasses::random(random);
  if (random.chance(0.15F)) person.fringe = random_fringe(random);
  return person;
}

}  // namespace gazemap::synth
