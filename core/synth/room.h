#pragma once

#include "core/imaging/random.h"
#include "core/synth/mesh.h"

namespace gazemap::synth {

/// The light around the person, in the camera's frame. A radiance of 1 from all sides shows the portrait as it is.
struct Room {
  cv::Mat3f environment;
  cv::Matx33f environment_from_camera = cv::Matx33f::eye();
  float environment_gain = 0.5F;
  float flat = 0.3F;  ///< Light without direction, which leaves the portrait's own shading.

  Vec3 key_direction{0, -0.5F, -0.866F};
  Colour key{0.3F, 0.3F, 0.3F};
  float key_size_rad = 0.2F;
  float skin_gloss = 0.03F;
  float lid_shadow = 0.6F;
  float socket_shadow = 0;  ///< Portraits are lit from the front; rooms often leave the eyes in shade.

  cv::Rect2f screen_mm{-237, 12, 474, 296};             ///< In the camera's plane.
  cv::Mat3f screen = cv::Mat3f(1, 1, Colour(1, 1, 1));  ///< Radiance.

  static Room random(const std::vector<cv::Mat3f>& environments, Random& random);

  Colour environment_radiance(const Vec3& direction) const;
  /// What a mirror at `origin_mm` sees along a unit `direction`.
  Colour radiance(const Vec3& origin_mm, const Vec3& direction) const;
};

/// A room's light gathered onto light_directions(), for a head at one place.
class HeadLight {
 public:
  HeadLight(const Room& room, const cv::Matx33f& camera_from_head, const Vec3& head_mm);

  using Visibility = std::array<float, kLightDirections>;

  /// The factor on the portrait's colour for a surface with this normal in the head's frame.
  Colour diffuse(const Vec3& normal, const Visibility& visible) const;
  /// The key light's sheen on skin.
  float sheen(const Vec3& normal, const Visibility& visible) const;
  /// The room's overall brightness at the face, which the camera's exposure cancels.
  float level() const { return level_; }

 private:
  using PerDirection = std::array<float, kLightDirections>;
  std::array<PerDirection, 3> directions_{}, colours_{};  // By axis and channel, so that the sums vectorise.
  float flat_, level_ = 1, gloss_;
  size_t key_index_ = 0;
  Vec3 half_way_;
};

}  // namespace gazemap::synth
