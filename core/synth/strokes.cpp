#include "core/synth/strokes.h"

namespace gazemap::synth {

void draw_strokes(const Strokes& strokes, Canvas& canvas) {
  constexpr float kDepthSlackMm = 1.5F;
  const Vec3 ray = unit(-canvas.camera_in_head());
  for (const Stroke& stroke : strokes) {
    const Vec3 from = canvas.project(stroke.from);
    const Vec3 along = canvas.project(stroke.to) - from;
    const float radius_px = stroke.radius_mm * static_cast<float>(canvas.camera.focal_px) / from[2];
    // Below a pixel's width, a stroke fades instead of thinning.
    const float drawn_px = std::max(radius_px, 0.5F);
    const Colour colour = stroke.colour * canvas.light.level();
    const cv::Point2f pad(drawn_px + 1, drawn_px + 1);
    const cv::Rect2f span(cv::Point2f(from[0], from[1]), cv::Point2f(from[0] + along[0], from[1] + along[1]));
    const cv::Rect box = cv::Rect(span.tl() - pad, span.br() + pad) & cv::Rect({}, canvas.radiance.size());
    const float per_length = 1 / (along[0] * along[0] + along[1] * along[1] + 1e-6F);
    for (int y = box.y; y < box.br().y; ++y) {
      for (int x = box.x; x < box.br().x; ++x) {
        const Vec3 offset = Vec3(static_cast<float>(x), static_cast<float>(y), 0) - from;
        const float t = std::clamp((offset[0] * along[0] + offset[1] * along[1]) * per_length, 0.F, 1.F);
        const cv::Vec2f across(offset[0] - t * along[0], offset[1] - t * along[1]);
        const float cover = std::min(1.F, drawn_px + 0.5F - std::sqrt(across.dot(across)));
        if (cover <= 0 || from[2] + t * along[2] > canvas.raster.at(x, y).depth_mm + kDepthSlackMm) continue;
        Colour shaded = colour;
        if (stroke.mirror > 0) {
          const cv::Vec2f lean = across * (0.9F / (drawn_px + 0.5F));
          const Vec3 normal = canvas.camera_from_head.t() * Vec3(lean[0], lean[1], -std::sqrt(1 - lean.dot(lean)));
          const Colour seen = canvas.reflection(stroke.from, ray, normal);
          shaded += seen * (stroke.mirror / (1 + luminance(seen) / 6));
        }
        Colour& pixel = canvas.radiance(y, x);
        pixel = mix(pixel, shaded, cover * stroke.opacity * radius_px / drawn_px);
      }
    }
  }
}

}  // namespace gazemap::synth
