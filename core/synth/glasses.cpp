#include "core/synth/glasses.h"

#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/synth/texture.h"

namespace gazemap::synth {
namespace {

constexpr int kRimPoints = 28;

/// A lens's plane in the head's frame.
struct Lens {
  Vec3 centre, outward, up, normal;

  Lens(const Glasses& glasses, size_t eye) : centre(glasses.centre_mm.mul({side_of(eye), 1, 1})) {
    const cv::Matx33f turn = rotation_x(glasses.tilt_rad) * rotation_y(side_of(eye) * glasses.wrap_rad);
    outward = turn * Vec3(side_of(eye), 0, 0);
    up = turn * Vec3(0, 1, 0);
    normal = turn * Vec3(0, 0, 1);
  }
  Vec3 at(cv::Point2f mm) const { return centre + outward * mm.x + up * mm.y; }
};

cv::Point2f optical_centre_px(const Glasses& glasses, size_t eye, const Canvas& canvas) {
  const Vec3 px = canvas.project({31.5F * side_of(eye), -2, glasses.centre_mm[2]});
  return {px[0], px[1]};
}

Strokes frame_of(const Glasses& glasses) {
  Strokes strokes;
  const auto add = [&](const Vec3& from, const Vec3& to, float radius_mm) {
    strokes.push_back({from, to, radius_mm, glasses.colour, glasses.opacity, glasses.mirror});
  };
  for (size_t eye = 0; eye < 2; ++eye) {
    const Lens lens(glasses, eye);
    const auto rim = [&](int i) { return lens.at(glasses.rim_mm.at(i % kRimPoints)); };
    const Vec3 hinge = rim(2) + Vec3(5 * side_of(eye), 0, -3);
    add(hinge, {79 * side_of(eye), 2, -85}, glasses.top_radius_mm);
    add(rim(2), hinge, glasses.top_radius_mm);
    if (glasses.nose_pads) {
      const Vec3 pad(9 * side_of(eye), -5, glasses.centre_mm[2] - 3);
      strokes.push_back({pad, pad + Vec3(1.5F * side_of(eye), -7, 0), 1.8F, Colour::all(0.35F), 0.4F, 0.15F});
      strokes.push_back(
          {pad + Vec3(0, -2, 1), pad + Vec3(side_of(eye), -5, 1), 1.1F, glasses.colour, 0.8F, glasses.mirror});
      add(rim(kRimPoints / 2), pad, 0.4F);
    }
    for (int i = 0; i < kRimPoints; ++i) {
      add(rim(i), rim(i + 1),
          std::lerp(glasses.bottom_radius_mm, glasses.top_radius_mm, smoothstep(-2, 9, glasses.rim_mm[i].y)));
    }
    const Vec3 bridge = rim(kRimPoints / 2 - 2);
    add(bridge, {0, bridge[1] + 1.5F, bridge[2] + 2}, glasses.top_radius_mm);
  }
  return strokes;
}

/// The frame's shadow, dropped on a plane at about the depth of the cheeks.
Strokes shadow_of(const Strokes& frame, const Canvas& canvas) {
  const Vec3 key = canvas.camera_from_head.t() * canvas.room.key_direction;
  if (key[2] < 0.3F) return {};
  const float strength = std::min(0.4F, 0.3F * luminance(canvas.room.key) / canvas.light.level());
  const Vec3 to_camera = unit(canvas.camera_in_head());
  Strokes shadow;
  for (const Stroke& stroke : frame) {
    if (std::min(stroke.from[2], stroke.to[2]) < 5) continue;
    const Vec3 drop = key * (-11 / key[2]) + to_camera * 20;  // Slid along the line of sight, to clear the skin.
    const float radius_mm = stroke.radius_mm + 0.8F;
    shadow.push_back({stroke.from + drop, stroke.to + drop, radius_mm, {}, strength * stroke.radius_mm / radius_mm});
  }
  return shadow;
}

void draw_lens(const Glasses& glasses, size_t eye, const cv::Mat3f& behind, Canvas& canvas) {
  const Lens lens(glasses, eye);
  std::vector<cv::Point> outline;
  for (const cv::Point2f mm : glasses.rim_mm) {
    const Vec3 px = canvas.project(lens.at(mm));
    outline.emplace_back(cvRound(px[0]), cvRound(px[1]));
  }
  const cv::Rect box = cv::boundingRect(outline) & cv::Rect({}, behind.size());
  if (box.empty()) return;
  cv::Mat1b inside(box.size(), 0);
  cv::fillPoly(inside, std::vector{outline}, 255, cv::LINE_8, 0, -box.tl());

  // Reflections are out of focus, so a coarse grid carries them.
  constexpr int kStepPx = 2;
  const Vec3 camera = canvas.camera_in_head();
  cv::Mat3f glare(box.height / kStepPx + 2, box.width / kStepPx + 2, Colour());
  for (int y = 0; y < glare.rows; ++y) {
    for (int x = 0; x < glare.cols; ++x) {
      const Vec3 ray = canvas.ray_in_head(box.x + x * kStepPx, box.y + y * kStepPx);
      const Vec3 hit = camera + ray * ((lens.centre - camera).dot(lens.normal) / ray.dot(lens.normal));
      for (const float radius_mm : glasses.surface_radii_mm) {
        glare(y, x) +=
            canvas.reflection(hit, ray, unit(lens.normal + (hit - lens.centre) / radius_mm)).mul(glasses.coating);
      }
    }
  }
  const cv::Point2f axis_px = optical_centre_px(glasses, eye, canvas);
  for (int y = 0; y < box.height; ++y) {
    for (int x = 0; x < box.width; ++x) {
      const cv::Point px = box.tl() + cv::Point(x, y);
      if (inside(y, x) == 0 || canvas.raster.at(px.x, px.y).depth_mm < canvas.to_camera(lens.centre)[2] - 12) continue;
      canvas.radiance(px) =
          sample(behind, axis_px + (cv::Point2f(px) - axis_px) / glasses.magnification) * glasses.transmission +
          sample(glare, cv::Point2f(cv::Point(x, y)) / kStepPx);
    }
  }
}

}  // namespace

Glasses Glasses::random(Random& random) {
  Glasses glasses{};
  const float half_width_mm = random.uniform(23, 29.5F);
  const float half_height_mm = random.uniform(14, 25);
  const float squareness = random.uniform(2, 2 + (29 - half_height_mm) / 4);
  const float taper = random.uniform(0, 0.18F);
  const float flat_top = random.uniform(0.75F, 1);
  for (int i = 0; i < kRimPoints; ++i) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / kRimPoints;
    const float c = std::cos(angle);
    const float s = std::sin(angle);
    const float reach =
        std::pow(std::pow(std::abs(c), squareness) + std::pow(std::abs(s), squareness), -1 / squareness);
    glasses.rim_mm.emplace_back(half_width_mm * reach * c * (1 + taper * s * (c < 0 ? 1 : 0.4F)),
                                half_height_mm * reach * s * (s > 0 ? flat_top : 1));
  }
  const float slip_mm = random.chance(0.2F) ? random.uniform(0, 7) : 0;
  glasses.centre_mm = {half_width_mm + random.uniform(6.5F, 10),
                       random.normal(3 - 0.33F * half_height_mm, 2.4F) - slip_mm,
                       random.uniform(16, 23) + 0.7F * slip_mm};
  glasses.tilt_rad = random.normal(0.08F, 0.08F);
  glasses.wrap_rad = random.uniform(0, 0.13F);
  glasses.magnification = random.chance(0.85F) ? random.uniform(0.86F, 1) : random.uniform(1, 1.08F);
  glasses.transmission = random.uniform(0.8F, 1);
  const std::array<Colour, 5> coatings{{{0.035F, 0.035F, 0.035F},
                                        {0.006F, 0.018F, 0.006F},
                                        {0.04F, 0.006F, 0.018F},
                                        {0.11F, 0.016F, 0.006F},
                                        {0.008F, 0.008F, 0.008F}}};
  glasses.coating = coatings.at(random.below(coatings.size()))
                        .mul({1, random.log_uniform(0.6F, 1.7F), random.log_uniform(0.6F, 1.7F)});
  glasses.coating *= random.log_uniform(0.4F, 1.6F);
  glasses.surface_radii_mm = {random.log_uniform(130, 900), random.log_uniform(70, 300)};

  const bool metal = random.chance(0.5F);
  glasses.top_radius_mm = metal ? random.uniform(0.45F, 1.2F) : random.uniform(1.4F, 3.2F);
  glasses.bottom_radius_mm = glasses.top_radius_mm * (random.chance(0.2F) ? 0.25F : random.uniform(0.6F, 1));
  const bool dark = random.chance(0.7F);
  glasses.colour = Colour{random.uniform(0.3F, 1), random.uniform(0.5F, 1), random.uniform(0.7F, 1.3F)};
  glasses.colour *= dark ? random.log_uniform(0.004F, 0.04F) : random.log_uniform(0.04F, 0.3F);
  glasses.opacity = !metal && !dark ? random.uniform(0.3F, 1) : 1;
  glasses.mirror = metal && !dark ? random.uniform(0.15F, 0.5F) : random.uniform(0.01F, 0.06F);
  glasses.nose_pads = metal || random.chance(0.2F);
  return glasses;
}

cv::Point2f Glasses::refracted_px(size_t eye, cv::Point2f px, const Canvas& canvas) const {
  const cv::Point2f axis_px = optical_centre_px(*this, eye, canvas);
  return axis_px + (px - axis_px) * magnification;
}

void Glasses::draw(Canvas& canvas) const {
  const Strokes frame = frame_of(*this);
  draw_strokes(shadow_of(frame, canvas), canvas);
  const cv::Mat3f behind = canvas.radiance.clone();
  for (size_t eye = 0; eye < 2; ++eye) draw_lens(*this, eye, behind, canvas);
  draw_strokes(frame, canvas);
}

}  // namespace gazemap::synth
