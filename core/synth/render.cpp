#include "core/synth/render.h"

#include <numeric>
#include <opencv2/imgproc.hpp>

#include "core/synth/eye.h"
#include "core/synth/texture.h"

namespace gazemap::synth {
namespace {

constexpr float kRenderPxPerMm = 1.35F;  // Enough to place a lid's edge well within a webcam's pixel.
constexpr float kSurroundSetbackMm = 100;

/// What is interpolated across a triangle.
struct Shading {
  cv::Point2f texture_px;
  Colour light, added;
};

Vec3 egg_normal(const Vec3& point) { return unit((point - Vec3(0, -5, -70)).mul({1, 0.5F, 0.8F})); }

/// Weight 1 in the middle of the face, 0 where the mesh meets the surround, whose light it must match there.
float face_core(const Vec3& neutral) {
  return smoothstep(1, 0.72F, std::hypot(neutral[0] / 72, (neutral[1] + 25) / 90));
}

std::vector<Shading> shade_skin(const FaceMesh& mesh, const Person& person, const PosedFace& face,
                                const Canvas& canvas) {
  const Vertices normals = vertex_normals(face.vertices, mesh.skin);
  const cv::Mat1b visibility = mesh.visibility.t();
  std::vector<Shading> shading(normals.size());
  for (size_t i = 0; i < shading.size(); ++i) {
    const float core = face_core(mesh.neutral[i]);
    const uchar* stored = visibility[static_cast<int>(i)];
    HeadLight::Visibility visible;
    for (size_t k = 0; k < kLightDirections; ++k) visible[k] = 1 - core * (1 - static_cast<float>(stored[k]) / 255);
    const Vec3 normal = unit(mix(egg_normal(face.vertices[i]), normals[i], 0.85F * core));
    shading[i] = {person.texture_px[i], canvas.light.diffuse(normal, visible),
                  Colour::all(canvas.light.sheen(normal, visible))};
  }
  // A lowered lid unfolds skin that the portrait does not show; stretching the crease over it would leave streaks.
  for (size_t eye = 0; eye < 2; ++eye) {
    const Vertices& blink = mesh.shape("eyeBlink", eye);
    const int margin = mesh.lids.at(eye).upper_middle();
    const float unfolded = 0.85F * smoothstep(-3, 3, face.eyes.at(eye).lid_drop_mm - person.eyes.crease_fade_mm);
    const Vertices lid = sorted_across(mesh.lids.at(eye).upper, person.vertices);
    for (size_t i = 0; i < shading.size(); ++i) {
      const float travel = blink[i][1] / blink[margin][1];
      if (travel < 0.05F) continue;
      const float above_mm = person.vertices[i][1] - height_at(lid, person.vertices[i][0]);
      const float share = unfolded * smoothstep(0.05F, 0.35F, travel) * smoothstep(0.5F, 1.8F, above_mm);
      shading[i].added += person.lid_colour.mul(shading[i].light) * (0.85F * share);
      shading[i].light *= 1 - share;
    }
  }
  return shading;
}

Shading interpolate(const std::vector<Shading>& shading, const cv::Vec3i& corners, const Fragment& at) {
  const Shading& a = shading[corners[0]];
  const Shading& b = shading[corners[1]];
  const Shading& c = shading[corners[2]];
  const float first = 1 - at.second - at.third;
  return {a.texture_px * first + b.texture_px * at.second + c.texture_px * at.third,
          a.light * first + b.light * at.second + c.light * at.third,
          a.added * first + b.added * at.second + c.added * at.third};
}

/// Rasterises hair and shoulders behind everything else. The shoulders stay still when the head turns.
std::vector<Shading> draw_surround(const Person& person, int first_number, Canvas& canvas) {
  const cv::Matx33f head_from_body = canvas.camera_from_head.t() * cv::Matx33f::diag({1, -1, -1});
  const Vec3 neck(0, -90, -75);
  HeadLight::Visibility visible;
  visible.fill(1);
  Vertices projected;
  std::vector<Shading> shading;
  for (size_t i = 0; i < person.surround.size(); ++i) {
    const Vec3& point = person.surround[i];
    const float body = smoothstep(-105, -170, point[1] - 0.25F * std::abs(point[0]));
    projected.push_back(canvas.project(mix(point, neck + head_from_body * (point - neck), body)) +
                        Vec3(0, 0, kSurroundSetbackMm));
    const Vec3 normal = unit(mix(egg_normal(point), {point[0] / 400, 0.3F, 1}, body));
    shading.push_back({person.surround_px[i], canvas.light.diffuse(normal, visible)});
  }
  canvas.raster.draw(projected, person.surround_triangles, first_number);
  return shading;
}

void draw_head(const FaceMesh& mesh, const Person& person, const PosedFace& face, float pupil_radius_mm,
               Canvas& canvas) {
  const int first_socket = static_cast<int>(mesh.skin.size());
  const int first_surround = first_socket + static_cast<int>(mesh.sockets.size());
  Vertices projected(face.vertices.size());
  std::ranges::transform(face.vertices, projected.begin(), [&](const Vec3& vertex) { return canvas.project(vertex); });
  canvas.raster.draw(projected, mesh.skin);
  canvas.raster.draw(projected, mesh.sockets, first_socket);
  const std::vector<Shading> surround = draw_surround(person, first_surround, canvas);
  const std::vector<Shading> skin = shade_skin(mesh, person, face, canvas);
  const std::array eyes{EyeShader(mesh, person, face, 0, pupil_radius_mm, canvas),
                        EyeShader(mesh, person, face, 1, pupil_radius_mm, canvas)};
  for (int y = 0; y < canvas.radiance.rows; ++y) {
    for (int x = 0; x < canvas.radiance.cols; ++x) {
      const Fragment fragment = canvas.raster.at(x, y);
      Colour& pixel = canvas.radiance(y, x);
      if (fragment.triangle >= first_surround) {
        const Shading at =
            interpolate(surround, person.surround_triangles[fragment.triangle - first_surround], fragment);
        const cv::Vec4f texel = sample(person.surround_texture, at.texture_px);
        pixel = mix(pixel, to_linear({texel[0], texel[1], texel[2]}).mul(at.light), texel[3] / 255);
      } else if (fragment.triangle >= first_socket) {
        pixel = eyes[mesh.neutral[mesh.sockets[fragment.triangle - first_socket][0]][0] > 0 ? 1 : 0].shade(x, y);
      } else if (fragment.triangle >= 0) {
        const Shading at = interpolate(skin, mesh.skin[fragment.triangle], fragment);
        pixel = to_linear(sample(person.texture, at.texture_px)).mul(at.light) + at.added;
      }
    }
  }
}

void shade_sockets(const Person& person, Canvas& canvas) {
  if (canvas.room.socket_shadow == 0) return;
  for (const Vec3& centre : person.eye_centres_mm) {
    const Vec3 px = canvas.project(centre.mul({0.92F, 1, 1}) + Vec3(0, 0, 10));
    const cv::Point2f middle_px(px[0], px[1]);
    const cv::Point2f reach_px = cv::Point2f(27, 20) * (canvas.camera.focal_px / px[2]);
    const cv::Rect box = cv::Rect(middle_px - reach_px, middle_px + reach_px) & cv::Rect({}, canvas.radiance.size());
    for (int y = box.y; y < box.br().y; ++y) {
      for (int x = box.x; x < box.br().x; ++x) {
        const cv::Vec2f out((static_cast<float>(x) - px[0]) / reach_px.x, (static_cast<float>(y) - px[1]) / reach_px.y);
        canvas.radiance(y, x) *= 1 - canvas.room.socket_shadow * smoothstep(1, 0, out.dot(out));
      }
    }
  }
}

}  // namespace

cv::Matx33f Scene::camera_from_head() const {
  return rotation_z(head_angles_rad[2]) * cv::Matx33d::diag({1, -1, -1}) * rotation_y(head_angles_rad[0]) *
         rotation_x(head_angles_rad[1]);
}

cv::Mat3f render_background(const Room& room, const Camera& camera, cv::Size size_px) {
  constexpr int kShrink = 8;  // The environments are coarser still.
  cv::Mat3f background(size_px / kShrink + cv::Size(1, 1));
  const Camera coarse = camera.cropped({}, 1.0 / kShrink);
  for (int y = 0; y < background.rows; ++y) {
    for (int x = 0; x < background.cols; ++x) background(y, x) = room.environment_radiance(coarse.ray(cv::Point(x, y)));
  }
  cv::GaussianBlur(background, background, {}, 1.2);
  cv::resize(background, background, {}, kShrink, kShrink);
  return background(cv::Rect({}, size_px)).clone();
}

Rendering render(const FaceMesh& mesh, const Person& person, const Scene& scene, Random& random) {
  // Whole pixels of the sensor must cover whole pixels of the canvas along both sides, or the labels would drift.
  const int unit_px = std::gcd(scene.size_px.width, scene.size_px.height);
  const double wanted = std::max(1.0, kRenderPxPerMm * scene.head_mm[2] / scene.camera.focal_px);
  const double scale = std::ceil(wanted * unit_px) / unit_px;
  const cv::Size size_px(cvRound(scene.size_px.width * scale), cvRound(scene.size_px.height * scale));
  const Camera camera = scene.camera.cropped({}, scale);
  const cv::Matx33f camera_from_head = scene.camera_from_head();
  Canvas canvas{.camera = camera,
                .camera_from_head = camera_from_head,
                .head_mm = scene.head_mm,
                .room = scene.room,
                .light = HeadLight(scene.room, camera_from_head, scene.head_mm),
                .raster = Raster(size_px),
                .radiance = render_background(scene.room, camera, size_px)};
  // A lens that shrinks the eye also shrinks the turn that it needs, counted from the camera.
  const Vec3 aim_mm = scene.target_mm * (person.glasses ? person.glasses->magnification : 1);
  const PosedFace face = pose_face(mesh, person, scene.expression, camera_from_head.t() * (aim_mm - scene.head_mm));
  draw_head(mesh, person, face, scene.expression.pupil_radius_mm, canvas);
  shade_sockets(person, canvas);
  draw_strokes(eyelashes(mesh, person, face), canvas);
  if (person.glasses) person.glasses->draw(canvas);
  draw_strokes(person.fringe, canvas);

  Webcam exposed = scene.webcam;
  exposed.gain /= canvas.light.level();
  Rendering result{.face = {.bgr = exposed.develop(canvas.radiance, scene.size_px, random), .camera = scene.camera},
                   .gaze = unit(scene.target_mm - scene.head_mm),
                   .head_direction = camera_from_head * Vec3(0, 0, 1)};
  for (size_t eye = 0; eye < 2; ++eye) {
    const Lids& lids = mesh.lids.at(eye);
    // Corners are labelled where they rest: they move a little with the gaze, and crops must not.
    const auto seen_px = [&](int vertex) {
      const Vec3 projected = canvas.project(person.vertices[vertex]);
      const cv::Point2f px(projected[0], projected[1]);
      return cropped(person.glasses ? person.glasses->refracted_px(eye, px, canvas) : px, {}, 1 / scale);
    };
    result.face.corners_px.at(3 * eye) = seen_px(lids.outer_corner);
    result.face.corners_px.at(1 + eye) = seen_px(lids.inner_corner);
    const Vec3 up = unit(canvas.camera_in_head().cross({1, 0, 0}));
    result.opening_mm.at(eye) =
        std::max(0.F, (face.vertices[lids.upper_middle()] - face.vertices[lids.lower_middle()]).dot(up));
  }
  return result;
}

}  // namespace gazemap::synth
