#include "core/synth/iris_fit.h"

#include "core/geometry/camera.h"
#include "core/synth/texture.h"

namespace gazemap::synth {
namespace {

constexpr float kStepMm = 0.1F;

/// Directions from the centre in which the rim is clear of the lids and the upper lid's shadow.
Vertices visible_spokes(const cv::Mat1b& openings, const Vec3& centre_mm, float radius_mm) {
  Vertices spokes;
  for (int angle_deg = -20; angle_deg <= 200; angle_deg += 5) {
    const Vec3 spoke = cv::Vec3d(std::cos(radians(angle_deg)), -std::sin(radians(angle_deg)), 0);
    const auto open = [&](const Vec3& mm) { return openings(cv::Point(kFaceTexture.to_px(mm))) != 0; };
    const Vec3 rim = centre_mm + spoke * radius_mm;
    if (open(rim) && open(rim + Vec3(0, 1.2F, 0))) spokes.push_back(spoke);
  }
  return spokes;
}

/// The mean rise in log brightness across the rim.
float edge_strength(const cv::Mat3b& texture, const Vertices& spokes, const Vec3& centre_mm, float radius_mm) {
  const auto level = [&](const Vec3& mm) { return std::log(40 + luminance(sample(texture, kFaceTexture.to_px(mm)))); };
  float sum = 0;
  for (const Vec3& spoke : spokes) {
    sum += level(centre_mm + spoke * (radius_mm + 0.5F)) - level(centre_mm + spoke * (radius_mm - 0.5F));
  }
  return sum / static_cast<float>(spokes.size() + 1);
}

}  // namespace

Irises fit_irises(const cv::Mat3b& texture, const cv::Mat1b& openings, const Irises& guess) {
  constexpr float kCostPerMm2 = 0.015F;  // Keeps the guess where the edges say little.
  const std::array spokes{visible_spokes(openings, guess.centres_mm[0], guess.radius_mm),
                          visible_spokes(openings, guess.centres_mm[1], guess.radius_mm)};
  Irises best = guess;
  float best_score = -1;
  for (int size = 48; size <= 66; ++size) {
    Irises irises{.radius_mm = static_cast<float>(size) * kStepMm};
    float score = 0;
    for (size_t eye = 0; eye < 2; ++eye) {
      float eye_score = -1;
      for (int y = -12; y <= 12; ++y) {
        for (int x = -10; x <= 10; ++x) {
          const Vec3 shift = Vec3(cv::Vec3i(x, y, 0)) * kStepMm;
          const Vec3 centre = guess.centres_mm.at(eye) + shift;
          const float fit =
              edge_strength(texture, spokes.at(eye), centre, irises.radius_mm) - kCostPerMm2 * shift.dot(shift);
          if (fit > eye_score) irises.centres_mm.at(eye) = centre;
          eye_score = std::max(eye_score, fit);
        }
      }
      score += eye_score;
    }
    if (score > best_score) best = irises;
    best_score = std::max(best_score, score);
  }
  return best;
}

}  // namespace gazemap::synth
