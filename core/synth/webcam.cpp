#include "core/synth/webcam.h"

#include <opencv2/imgproc.hpp>

namespace gazemap::synth {

Webcam Webcam::random(Random& random) {
  Webcam webcam;
  const float exposure = random.chance(0.2F) ? random.log_uniform(0.18F, 0.7F) : random.log_uniform(0.7F, 1.8F);
  const float warmth = random.normal(0, 0.16F);
  webcam.gain = Colour(std::exp(-warmth), std::exp(random.normal(0, 0.05F)), std::exp(warmth)) * exposure;
  webcam.veil = Colour{random.uniform(0.6F, 1.3F), 1, random.uniform(0.8F, 1.5F)};
  webcam.veil *= exposure * (random.chance(0.5F) ? random.log_uniform(0.01F, 0.2F) : random.uniform(0, 0.008F));
  webcam.veil_slope = {random.normal(0, 0.8F), random.normal(0, 0.5F)};
  webcam.blur_px = random.chance(0.18F) ? random.uniform(0.6F, 1.2F) : random.uniform(0.15F, 0.6F);
  if (random.chance(0.08F)) webcam.motion_px = {random.normal(0, 1.5F), random.normal(0, 1)};
  webcam.noise = random.log_uniform(0.002F, 0.018F);
  webcam.smoothing = random.chance(0.4F) ? random.uniform(0.01F, 0.06F) : 0;
  webcam.denoise_px = random.uniform(0.3F, 0.8F);
  webcam.gamma = random.log_uniform(0.78F, 1.3F);
  webcam.saturation = random.chance(0.04F) ? 0 : random.uniform(0.55F, 1.35F);
  webcam.sharpening = random.chance(0.7F) ? random.uniform(0.1F, 1.3F) : 0;
  webcam.sharpening_px = random.uniform(0.7F, 1.8F);
  return webcam;
}

cv::Mat3b Webcam::develop(const cv::Mat3f& radiance, cv::Size size_px, Random& random) const {
  cv::Mat3f image;
  cv::resize(radiance, image, size_px, 0, 0, cv::INTER_AREA);
  if (blur_px > 0.3F) cv::GaussianBlur(image, image, {}, blur_px);
  if (motion_px != cv::Point2f()) {
    cv::Mat1f smear(9, 9, 0.F);
    cv::line(smear, cv::Point2f(4, 4) - motion_px, cv::Point2f(4, 4) + motion_px, 1);
    cv::filter2D(image, image, -1, smear / cv::sum(smear)[0]);
  }
  // After the square root, shot noise is even. Denoisers leave it grey and clumped.
  cv::Mat1f grain(size_px);
  random.engine().fill(grain, cv::RNG::NORMAL, 0, noise * (0.5F + 2 * denoise_px));
  cv::GaussianBlur(grain, grain, {3, 3}, denoise_px);
  for (int y = 0; y < image.rows; ++y) {
    for (int x = 0; x < image.cols; ++x) {
      Colour& pixel = image(y, x);
      const cv::Vec2f place = cv::Vec2d((x + 0.5) / image.cols - 0.5, (y + 0.5) / image.rows - 0.5);
      const Colour stray = veil * std::max(0.F, 1 + veil_slope.dot(place));
      for (int c = 0; c < 3; ++c) pixel[c] = std::sqrt(std::max(0.F, pixel[c] * gain[c] + stray[c]));
      const Colour grey = Colour::all(luminance(pixel));
      pixel = mix(grey, pixel, saturation) + Colour::all(grain(y, x));
    }
  }
  if (smoothing > 0) cv::bilateralFilter(image.clone(), image, 5, 3 * smoothing, 1.5);
  if (sharpening > 0) {
    cv::Mat3f soft;
    cv::GaussianBlur(image, soft, {7, 7}, sharpening_px);
    cv::addWeighted(image, 1 + sharpening, soft, -sharpening, 0, image);
  }
  constexpr float kHeadroom = 1.25F;
  cv::Mat1b tone(1, 256);
  for (int level = 0; level < 256; ++level) {
    const float value = std::pow(static_cast<float>(level) / 255 * kHeadroom, gamma);
    const float shoulder = std::max(0.F, value - 0.75F);
    tone(level) = cv::saturate_cast<uchar>(255 * (value - shoulder + shoulder / (1 + 2 * shoulder)));
  }
  cv::Mat3b developed;
  image.convertTo(developed, CV_8U, 255 / kHeadroom);
  cv::LUT(developed, tone, developed);
  return developed;
}

}  // namespace gazemap::synth
