#include "core/synth/fit.h"

namespace gazemap::synth {
namespace {

struct Anchor {
  int vertex;
  Vec3 landmark;
  bool on_eye;

  float weight() const { return on_eye ? 3 : 1; }
};

/// The similarity that best takes the anchors' vertices to their landmarks (Umeyama 1991).
void fit_pose(const std::vector<Anchor>& anchors, Fit& fit) {
  const Vec3 flip(1, -1, -1);
  Vec3 vertex_mean;
  Vec3 landmark_mean;
  for (const Anchor& anchor : anchors) {
    vertex_mean += fit.vertices[anchor.vertex] / static_cast<float>(anchors.size());
    landmark_mean += anchor.landmark / static_cast<float>(anchors.size());
  }
  cv::Matx33f covariance;
  for (const Anchor& anchor : anchors) {
    covariance += (anchor.landmark - landmark_mean).mul(flip) * (fit.vertices[anchor.vertex] - vertex_mean).t();
  }
  Vec3 singular;
  cv::Matx33f u;
  cv::Matx33f vt;
  cv::SVD::compute(covariance, singular, u, vt);
  fit.photo_from_head = u * vt;
  // Depth is only the landmark model's guess, so it has no say in the scale.
  float in_mm = 0;
  float in_sides = 0;
  for (const Anchor& anchor : anchors) {
    const Vec3 posed = (fit.photo_from_head * (fit.vertices[anchor.vertex] - vertex_mean)).mul({1, 1, 0});
    in_mm += posed.dot(posed);
    in_sides += posed.dot((anchor.landmark - landmark_mean).mul(flip));
  }
  fit.mm_per_side = in_mm / in_sides;
  fit.origin = landmark_mean - (fit.photo_from_head * vertex_mean).mul(flip) / fit.mm_per_side;
}

void fit_shape(const HeadModel& model, const std::vector<Anchor>& anchors, Fit& fit) {
  const Vec3 noise_mm(2, 2, 8);
  const int modes = static_cast<int>(model.modes.size());
  cv::Mat1f design(0, modes);
  cv::Mat1f wanted(0, 1);
  for (const Anchor& anchor : anchors) {
    const Vec3 gap = fit.landmark_in_photo(anchor.landmark) - fit.photo_from_head * model.neutral[anchor.vertex];
    for (int axis = 0; axis < 3; ++axis) {
      const float weight = (axis == 2 ? 1 : anchor.weight()) / noise_mm[axis];
      cv::Mat1f row(1, modes);
      for (int m = 0; m < modes; ++m) row(m) = weight * (fit.photo_from_head * model.modes[m][anchor.vertex])[axis];
      design.push_back(row);
      wanted.push_back(weight * gap[axis]);
    }
  }
  cv::Mat1f weights;
  cv::solve(design.t() * design + cv::Mat1f::eye(modes, modes), design.t() * wanted, weights, cv::DECOMP_CHOLESKY);
  fit.vertices = model.neutral;
  for (int m = 0; m < modes; ++m) add_scaled(fit.vertices, model.modes[m], weights(m));
}

/// Slides the skin across the photo, by Gaussian radial basis functions, until it meets the landmarks.
void warp_to_landmarks(const std::vector<Anchor>& anchors, float radius_mm, Fit& fit) {
  const auto kernel = [&](const Vec3& a, const Vec3& b) {
    return std::exp(std::max(-30.F, -(a - b).dot(a - b) / (2 * radius_mm * radius_mm)));
  };
  const int count = static_cast<int>(anchors.size());
  Vertices centres;
  for (const Anchor& anchor : anchors) centres.push_back(fit.vertices[anchor.vertex]);
  cv::Mat1f gram(count, count);
  cv::Mat1f gaps(count, 2);
  for (int i = 0; i < count; ++i) {
    for (int k = 0; k < count; ++k) gram(i, k) = kernel(centres[i], centres[k]);
    gram(i, i) += anchors[i].on_eye ? 0.05F : 0.3F;
    const Vec3 gap = fit.landmark_in_photo(anchors[i].landmark) - fit.photo_from_head * centres[i];
    gaps(i, 0) = gap[0];
    gaps(i, 1) = gap[1];
  }
  cv::Mat1f weights;
  cv::solve(gram, gaps, weights, cv::DECOMP_CHOLESKY);
  for (Vec3& vertex : fit.vertices) {
    Vec3 shift;
    for (int i = 0; i < count; ++i) shift += Vec3(weights(i, 0), weights(i, 1), 0) * kernel(vertex, centres[i]);
    vertex += fit.photo_from_head.t() * shift;
  }
}

}  // namespace

Fit fit_portrait(const HeadModel& model, const Portrait& portrait) {
  std::vector<Anchor> anchors;
  for (const auto& [landmark, vertex] : model.vertex_of_landmark) {
    anchors.push_back({.vertex = vertex,
                       .landmark = portrait.landmarks.at(landmark),
                       .on_eye = std::ranges::count(model.eye_landmarks, landmark) > 0});
  }
  Fit fit{.vertices = model.neutral};
  for (int round = 0; round < 4; ++round) {
    fit_pose(anchors, fit);
    fit_shape(model, anchors, fit);
  }
  warp_to_landmarks(anchors, 14, fit);
  std::erase_if(anchors, [](const Anchor& anchor) { return !anchor.on_eye; });
  warp_to_landmarks(anchors, 5, fit);

  Vec3 between_eyes;
  for (const Lids& lids : model.mesh.lids) {
    between_eyes += (fit.vertices[lids.outer_corner] + fit.vertices[lids.inner_corner]) / 4;
  }
  for (Vec3& vertex : fit.vertices) vertex -= between_eyes;
  fit.origin += (fit.photo_from_head * between_eyes).mul({1, -1, -1}) / fit.mm_per_side;
  return fit;
}

}  // namespace gazemap::synth
