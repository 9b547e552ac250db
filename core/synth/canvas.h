#pragma once

#include "core/geometry/camera.h"
#include "core/synth/raster.h"
#include "core/synth/room.h"

namespace gazemap::synth {

/// An image of one head in progress, with what each drawing step needs to know about the view.
struct Canvas {
  Camera camera;
  cv::Matx33f camera_from_head;
  Vec3 head_mm;  ///< In the camera's frame.
  const Room& room;
  HeadLight light;
  Raster raster;
  cv::Mat3f radiance;

  Vec3 to_camera(const Vec3& in_head) const { return camera_from_head * in_head + head_mm; }
  /// Pixel x, pixel y and depth.
  Vec3 project(const Vec3& in_head) const {
    const Vec3 p = to_camera(in_head);
    const float scale = static_cast<float>(camera.focal_px) / p[2];
    return {static_cast<float>(camera.centre_px.x) + p[0] * scale,
            static_cast<float>(camera.centre_px.y) + p[1] * scale, p[2]};
  }
  Vec3 camera_in_head() const { return camera_from_head.t() * -head_mm; }
  Vec3 ray_in_camera(int x, int y) const {
    return unit(cv::Vec3d(x - camera.centre_px.x, y - camera.centre_px.y, camera.focal_px));
  }
  Vec3 ray_in_head(int x, int y) const { return camera_from_head.t() * ray_in_camera(x, y); }
  /// What a mirror shows, all in the head's frame.
  Colour reflection(const Vec3& point, const Vec3& ray, const Vec3& normal) const {
    return room.radiance(to_camera(point), camera_from_head * (ray - normal * (2 * ray.dot(normal))));
  }
};

}  // namespace gazemap::synth
