#include "core/examples/example_maker.h"

#include <opencv2/imgproc.hpp>

#include "core/examples/input.h"
#include "core/nets/architectures.h"

namespace gazemap {
namespace {

void recolour(cv::Mat3b& image, Random& random) {
  cv::Mat1f levels(1, 256);
  for (int level = 0; level < 256; ++level) levels(level) = static_cast<float>(level) / 255;
  cv::pow(levels, random.log_uniform(0.7F, 1.4F), levels);
  const float exposure = random.log_uniform(0.7F, 1.3F);
  std::vector<cv::Mat> curves(3);
  for (cv::Mat& curve : curves) levels.convertTo(curve, CV_8U, 255 * exposure * random.log_uniform(0.88F, 1.12F));
  cv::Mat table;
  cv::merge(curves, table);
  cv::LUT(image, table, image);
}

/// Towards grey: real skin and irises have colours that the renderer's do not.
void fade(cv::Mat3b& image, Random& random) {
  const cv::Matx33f grey = cv::Vec3f::all(1) * cv::Vec3f(0.114F, 0.587F, 0.299F).t();
  const float colour = std::max(0.F, random.uniform(-0.5F, 1));
  cv::transform(image, image, cv::Matx33f::eye() * colour + grey * (1 - colour));
}

/// A hand, a cup or a mask below the eyes.
void obstruct(FaceImage& face, Random& random) {
  const auto gap_px = static_cast<float>(eye_gap(face.corners_px));
  const cv::Point2f middle = (face.corners_px[1] + face.corners_px[2]) / 2;
  const cv::Point2f centre = middle + cv::Point2f{random.normal(0, 0.5F), random.uniform(0.9F, 1.4F)} * gap_px;
  const cv::Size2f size{random.uniform(0.4F, 1.5F) * gap_px, random.uniform(0.4F, 1.1F) * gap_px};
  const cv::Scalar colour = cv::mean(face.bgr) * random.log_uniform(0.3F, 1.8F);
  cv::ellipse(face.bgr, cv::RotatedRect(centre, size, random.uniform(0, 180)), colour, cv::FILLED);
}

/// A screen's windows, mirrored in coated lenses. Rendered glare lands on the eyes too rarely to learn from.
void add_glare(FaceImage& face, Random& random) {
  const auto gap_px = static_cast<float>(eye_gap(face.corners_px));
  const std::array<cv::Scalar, 5> tints{
      {{1, 0.2, 0.1}, {1, 0.45, 0.2}, {1, 0.25, 0.5}, {0.4, 0.8, 0.35}, {0.75, 0.7, 0.7}}};
  const cv::Scalar& tint = tints.at(random.below(tints.size()));
  const float height = random.normal(0.04F, 0.1F);
  for (size_t eye = 0; eye < 2; ++eye) {
    if (random.chance(0.2F)) continue;
    const cv::Point2f reach = cv::Point2f(0.45F, 0.35F) * gap_px;
    const cv::Point2f middle = eye_centre(face.corners_px, eye);
    const cv::Rect lens = cv::Rect(middle - reach, middle + reach) & cv::Rect({}, face.bgr.size());
    if (lens.empty()) continue;
    cv::Mat3b glare(lens.size(), cv::Vec3b());
    const cv::Point2f centre = reach + cv::Point2f{random.normal(0, 0.14F), random.normal(height, 0.03F)} * gap_px;
    const float strength = random.uniform(50, 255);
    const float tilt_deg = random.normal(0, 7);
    for (int windows = 1 + random.below(4); windows > 0; --windows) {
      const cv::Point2f offset = cv::Point2f{random.normal(0, 0.06F), random.normal(0, 0.04F)} * gap_px;
      const cv::Size2f size{random.log_uniform(0.08F, 0.55F) * gap_px, random.log_uniform(0.05F, 0.35F) * gap_px};
      std::vector<cv::Point2f> corners;
      cv::RotatedRect(centre + offset, size, tilt_deg).points(corners);
      const cv::Scalar colour = tint.mul({1, random.uniform(0.6F, 1.4F), random.uniform(0.6F, 1.4F)});
      cv::fillConvexPoly(glare, std::vector<cv::Point>(corners.begin(), corners.end()),
                         colour * (strength * random.uniform(0.5F, 1)));
    }
    cv::GaussianBlur(glare, glare, {}, random.uniform(0.5F, 1.6F));
    // Light adds linearly, and pixel values are about its square root.
    cv::Mat under;
    cv::Mat over;
    face.bgr(lens).convertTo(under, CV_32F);
    glare.convertTo(over, CV_32F);
    cv::magnitude(under, over, under);
    under.convertTo(face.bgr(lens), CV_8U);
  }
}

/// Moves the corners together by `together`, and each eye on its own by `apart`: deviations in eye gaps.
EyeCorners jittered(EyeCorners corners, float together, float apart, Random& random) {
  const double gap_px = eye_gap(corners);
  const auto draw = [&](float deviation) {
    return cv::Point2d{random.normal(0, deviation), random.normal(0, deviation)} * gap_px;
  };
  const cv::Point2d shift = draw(together);
  const cv::Point2d split = draw(apart);
  for (size_t i = 0; i < corners.size(); ++i) corners[i] += shift + (i < 2 ? split : -split);
  return corners;
}

/// Corners so wrong that the tracker should give up and search.
EyeCorners misplaced(EyeCorners corners, Random& random) {
  const double gap_px = eye_gap(corners);
  const cv::Point2d middle = (corners[1] + corners[2]) / 2;
  const bool turned = random.chance(0.4F);
  const double angle = turned ? random.uniform(1.2F, 5.1F) : random.normal(0, 0.3F);
  const double scale = random.log_uniform(0.3F, turned ? 1 : 0.7F);
  const cv::Point2d shift = cv::Point2d{random.normal(0, 0.25F), random.uniform(turned ? 0 : 0.55F, 1)} * gap_px;
  for (cv::Point2d& corner : corners) corner = middle + shift + transformed(rotation_z(angle), corner - middle) * scale;
  return corners;
}

}  // namespace

bool can_learn_from(const Graph& graph, const Sample& sample) {
  constexpr double kShutMm = 1.2;
  if (is_landmark_network(graph)) return !sample.real;  // It would only learn its own estimates.
  if (!sample.has_face() || std::max(sample.opening_mm[0], sample.opening_mm[1]) <= kShutMm) return false;
  const Slope gaze =
      slope_of(FaceView::of(sample.camera, sample.corners_px).view_from_camera * direction_of(sample.gaze));
  return std::max(std::abs(gaze.x), std::abs(gaze.y)) < kMapReach;
}

Example make_example(const Graph& graph, FaceImage face, const Sample& sample, const Recipe& recipe, Random& random) {
  const bool mirrored = recipe.augment && random.chance(0.5F);
  if (recipe.augment) {
    if (random.chance(static_cast<float>(recipe.obstacles))) obstruct(face, random);
    if (random.chance(0.25F)) add_glare(face, random);
    recolour(face.bgr, random);
    if (recipe.fading > 0 && random.chance(static_cast<float>(recipe.fading))) fade(face.bgr, random);
  }
  const bool landmarks = is_landmark_network(graph);
  const bool lost = landmarks && random.chance(0.06F);
  const float error =
      static_cast<float>(recipe.jitter) * (landmarks ? random.log_uniform(0.3F, 3.3F) : random.log_uniform(0.6F, 1.7F));
  face.corners_px = lost ? misplaced(face.corners_px, random) : jittered(face.corners_px, error, 0.55F * error, random);

  Example example;
  for (NetInput input : graph.inputs()) {
    if (recipe.rows > 0) input.views[0].size_px[1] = recipe.rows;
    append_input(input, face, mirrored, example.inputs.emplace_back());
  }
  const auto add = [&](cv::Point2d pair) {
    example.truth.insert(example.truth.end(), {static_cast<float>(pair.x), static_cast<float>(pair.y)});
  };
  const auto add_slope = [&](Slope in_camera) {
    const Slope slope = slope_of(face.view().view_from_camera * direction_of(in_camera));
    add({mirrored ? -slope.x : slope.x, slope.y});
  };
  if (!landmarks) {
    add_slope(sample.gaze);
    add_slope(sample.head);
    return example;
  }
  const CropSpec spec = crop_spec(graph.inputs()[0].views[0], mirrored);
  for (size_t i = 0; i < 4; ++i) {
    const cv::Point2d in_crop = transformed(crop_from_image(face, spec), sample.corners_px.at(mirrored ? 3 - i : i));
    add((in_crop - spec.between_eyes_px) / spec.eye_gap_px);
  }
  add_slope(sample.head);
  add(cv::Point2d(sample.opening_mm.at(mirrored ? 1 : 0), sample.opening_mm.at(mirrored ? 0 : 1)) /
      landmark_output::kOpeningUnitMm);
  example.truth.push_back(sample.has_face() && !lost ? 1 : 0);
  return example;
}

}  // namespace gazemap
