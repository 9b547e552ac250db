#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <opencv2/core.hpp>
#include <string>
#include <vector>

namespace gazemap::synth {

// The head's frame is in millimetres from the point between the eyes: +x to the person's left, +y up, +z forward.
// Eye 0 is the person's right. Colours are linear BGR.
using Vec3 = cv::Vec3f;
using Colour = cv::Vec3f;
using Vertices = std::vector<Vec3>;
using Triangles = std::vector<cv::Vec3i>;

inline float smoothstep(float from, float to, float x) {
  const float t = std::clamp((x - from) / (to - from), 0.F, 1.F);
  return t * t * (3 - 2 * t);
}
inline Vec3 mix(const Vec3& a, const Vec3& b, float t) { return a + (b - a) * t; }
inline Vec3 unit(const Vec3& v) { return v * (1 / std::sqrt(v.dot(v) + 1e-20F)); }
inline float luminance(const Colour& colour) { return colour.dot({0.07F, 0.72F, 0.21F}); }
/// The sign of x on that eye's side of the head.
inline float side_of(size_t eye) { return eye == 0 ? -1.F : 1.F; }

/// Vertex numbers around one eye.
struct Lids {
  std::vector<int> upper, lower;
  int outer_corner = 0, inner_corner = 0;

  int upper_middle() const { return upper.at(upper.size() / 2); }
  int lower_middle() const { return lower.at(lower.size() / 2 - 1); }
};

/// Light arrives from this many fixed directions, so that shadows can be worked out once.
constexpr int kLightDirections = 32;
const std::array<Vec3, kLightDirections>& light_directions();

/// What all heads share.
struct FaceMesh {
  Vertices neutral;
  Triangles skin, sockets;
  std::array<Lids, 2> lids;
  std::map<std::string, Vertices> shapes;  ///< Offsets from the neutral face, by ICT-FaceKit's names.
  cv::Mat1b visibility;                    ///< A row per light direction, a column per vertex; 255 is unshadowed.
  cv::Mat1b eye_visibility;                ///< The same with a column per eye.

  const Vertices& shape(const std::string& name, size_t eye) const {
    return shapes.at(name + (eye == 0 ? "_R" : "_L"));
  }
};

void add_scaled(Vertices& vertices, const Vertices& offsets, float weight);
Vertices vertex_normals(const Vertices& vertices, const Triangles& triangles);

/// A lid's margin in order of x, and its y at any x.
Vertices sorted_across(const std::vector<int>& lid, const Vertices& vertices);
float height_at(const Vertices& lid, float x);

}  // namespace gazemap::synth
