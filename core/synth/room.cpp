#include "core/synth/room.h"

#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/geometry/camera.h"
#include "core/synth/texture.h"

namespace gazemap::synth {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

Colour random_tint(Random& random, float warmth_deviation) {
  const float warmth = random.normal(0, warmth_deviation);
  return {std::exp(-warmth), std::exp(random.normal(0, 0.03F)), std::exp(warmth)};
}

cv::Mat3f random_screen_content(Random& random) {
  cv::Mat3f content(12, 20, random_tint(random, 0.2F).mul({1.2F, 1, 0.85F}) * random.uniform(0.2F, 1));
  for (int windows = random.below(5); windows > 0; --windows) {
    const cv::Point corner{random.below(16), random.below(10)};
    const cv::Size size{2 + random.below(12), 1 + random.below(8)};
    content(cv::Rect(corner, size) & cv::Rect({}, content.size())) = random_tint(random, 0.3F) * random.uniform(0, 1);
  }
  return content * random.log_uniform(0.8F, 16);
}

}  // namespace

Room Room::random(const std::vector<cv::Mat3f>& environments, Random& random) {
  Room room{.environment = environments.at(random.below(environments.size()))};
  const double turn = random.uniform(-kPi, kPi);
  room.environment_from_camera = rotation_y(turn) * rotation_x(random.normal(0.1F, 0.2F));
  room.environment_gain = random.log_uniform(0.15F, 1);
  room.flat = random.log_uniform(0.04F, 0.5F);
  const bool ceiling = random.chance(0.5F);
  const double elevation = ceiling ? random.uniform(0.6F, 1.4F) : random.uniform(-0.3F, 0.7F);
  room.key_direction = rotation_y(random.normal(0, 0.9F)) * rotation_x(-elevation) * cv::Vec3d(0, 0, -1);
  room.key = random_tint(random, 0.15F);
  room.key *= random.log_uniform(0.08F, ceiling ? 2.5F : 1.2F);
  room.key_size_rad = random.uniform(0.12F, 0.4F);
  room.skin_gloss = random.uniform(0, 0.1F);
  room.lid_shadow = random.uniform(0.35F, 0.88F);
  room.socket_shadow = random.chance(0.4F) ? random.uniform(0, 0.65F) : 0;
  const float width_mm = random.uniform(280, 620);
  const float top_mm = random.chance(0.88F) ? random.uniform(5, 40) : -random.uniform(100, 380);
  room.screen_mm = {random.normal(-width_mm / 2, 30), top_mm, width_mm, 0.6F * width_mm};
  room.screen = random_screen_content(random);
  return room;
}

Colour Room::environment_radiance(const Vec3& direction) const {
  const Vec3 d = environment_from_camera * direction;
  const float longitude = cv::fastAtan2(d[0], d[2]) / 360;
  const float latitude = cv::fastAtan2(std::sqrt(d[0] * d[0] + d[2] * d[2]), -d[1]) / 180;
  const cv::Size2f size = environment.size();
  return sample(environment, {longitude * size.width - 0.5F, latitude * size.height - 0.5F}) * environment_gain;
}

Colour Room::radiance(const Vec3& origin_mm, const Vec3& direction) const {
  Colour light = environment_radiance(direction);
  if (const float off_key = (1 - direction.dot(key_direction)) / (key_size_rad * key_size_rad); off_key < 5) {
    light += key * (std::exp(-off_key) / (2 * key_size_rad * key_size_rad));
  }
  if (direction[2] > -0.1F) return light;
  const Vec3 hit = origin_mm - direction * (origin_mm[2] / direction[2]);
  const float x = (hit[0] - screen_mm.x) / screen_mm.width;
  const float y = (hit[1] - screen_mm.y) / screen_mm.height;
  const float inside = smoothstep(-0.03F, 0.03F, std::min({x, 1 - x, y, 1 - y}));
  if (inside == 0) return light;
  const auto cell = [](float share, int count) {
    return std::clamp(cvFloor(share * static_cast<float>(count)), 0, count - 1);
  };
  return mix(light, screen(cell(y, screen.rows), cell(x, screen.cols)), inside);
}

HeadLight::HeadLight(const Room& room, const cv::Matx33f& camera_from_head, const Vec3& head_mm) : flat_(room.flat) {
  constexpr float kShareOfHemisphere = 2.8F / kLightDirections;  // Solid angle over pi, per direction.
  const Vec3 key = camera_from_head.t() * room.key_direction;
  const Vec3 to_screen =
      Vec3(room.screen_mm.x + room.screen_mm.width / 2, room.screen_mm.y + room.screen_mm.height / 2, 0) - head_mm;
  const cv::Scalar shown = cv::mean(room.screen) * (room.screen_mm.area() / to_screen.dot(to_screen) / kPi);
  const Colour screen = cv::Vec3d(shown[0], shown[1], shown[2]);
  // A lamp is shared among the nearest directions, which also softens its shadows.
  const auto lobe = [](const Vec3& a, const Vec3& b) { return 1.3F * std::exp(15 * (a.dot(b) - 1)); };
  for (size_t i = 0; i < kLightDirections; ++i) {
    const Vec3& direction = light_directions().at(i);
    const Vec3 in_camera = camera_from_head * direction;
    Colour colour = room.key * lobe(direction, key) + screen * lobe(in_camera, unit(to_screen));
    for (const Vec3& tap : {Vec3(1, 1, 1), Vec3(1, -1, -1), Vec3(-1, 1, -1), Vec3(-1, -1, 1)}) {
      colour += room.environment_radiance(unit(in_camera + tap * 0.13F)) * (kShareOfHemisphere / 4);
    }
    for (int axis = 0; axis < 3; ++axis) {
      directions_.at(axis).at(i) = direction[axis];
      colours_.at(axis).at(i) = colour[axis];
    }
    if (direction.dot(key) > light_directions().at(key_index_).dot(key)) key_index_ = i;
  }
  half_way_ = unit(key + camera_from_head.t() * unit(-head_mm));
  Visibility all;
  all.fill(1);
  for (const Vec3& normal : {Vec3(0, 0.3F, 0.95F), Vec3(0.6F, 0, 0.8F), Vec3(-0.6F, 0, 0.8F)}) {
    level_ = std::max(normal[0] == 0 ? 0 : level_, luminance(diffuse(normal, all)));
  }
  gloss_ = room.skin_gloss * luminance(room.key);
}

Colour HeadLight::diffuse(const Vec3& normal, const Visibility& visible) const {
  float blue = 0;
  float green = 0;
  float red = 0;
  float open = 0;
#pragma omp simd reduction(+ : blue, green, red, open)
  for (size_t i = 0; i < kLightDirections; ++i) {
    const float cosine = normal[0] * directions_[0][i] + normal[1] * directions_[1][i] + normal[2] * directions_[2][i];
    const float weight = (cosine > 0 ? cosine : 0) * visible[i];
    blue += weight * colours_[0][i];
    green += weight * colours_[1][i];
    red += weight * colours_[2][i];
    open += weight;
  }
  // The portrait already shows how enclosed each point is, so most of that is divided out.
  const float openness = 0.35F + 0.65F * open * (2.8F / kLightDirections);
  return Colour(blue, green, red) / openness + Colour::all(flat_);
}

float HeadLight::sheen(const Vec3& normal, const Visibility& visible) const {
  float lobe = std::max(0.F, normal.dot(half_way_));
  for (int i = 0; i < 5; ++i) lobe = lobe < 0.01F ? 0 : lobe * lobe;
  return gloss_ * lobe * visible[key_index_];
}

}  // namespace gazemap::synth
