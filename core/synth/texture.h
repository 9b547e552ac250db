#pragma once

#include "core/synth/mesh.h"

namespace gazemap::synth {

/// Where an image lies in the photo's frame.
struct TextureLayout {
  cv::Size size_px;
  cv::Point2f origin_px;
  float px_per_mm;

  cv::Point2f to_px(const Vec3& in_photo) const {
    return origin_px + cv::Point2f(in_photo[0], -in_photo[1]) * px_per_mm;
  }
  cv::Point2f to_mm(cv::Point2f px) const { return cv::Point2f(px.x - origin_px.x, origin_px.y - px.y) / px_per_mm; }
};

inline const TextureLayout kFaceTexture{.size_px = {352, 448}, .origin_px = {176, 152}, .px_per_mm = 2};
/// Hair, ears, neck and shoulders.
inline const TextureLayout kSurroundTexture{.size_px = {448, 368}, .origin_px = {224, 136}, .px_per_mm = 0.85F};
inline const TextureLayout kSurroundGrid{.size_px = {53, 44}, .origin_px = {26, 16}, .px_per_mm = 0.1F};

/// Bilinear, clamped at the edges.
template <typename Value, int Channels>
inline cv::Vec<float, Channels> sample(const cv::Mat_<cv::Vec<Value, Channels>>& image, cv::Point2f px) {
  const float x = std::clamp(px.x, 0.F, static_cast<float>(image.cols) - 1.001F);
  const float y = std::clamp(px.y, 0.F, static_cast<float>(image.rows) - 1.001F);
  const int column = static_cast<int>(x);
  const int row = static_cast<int>(y);
  const float right = x - static_cast<float>(column);
  const float down = y - static_cast<float>(row);
  const auto* above = &image(row, column);
  const auto* below = &image(row + 1, column);
  cv::Vec<float, Channels> result;
  for (int c = 0; c < Channels; ++c) {
    result[c] = (above[0][c] * (1 - right) + above[1][c] * right) * (1 - down) +
                (below[0][c] * (1 - right) + below[1][c] * right) * down;
  }
  return result;
}

/// From 8-bit pixel values. A gamma of 2 is cheap, and the webcam model varies it anyway.
inline Colour to_linear(const Vec3& pixel) { return pixel.mul(pixel) * (1.F / (255 * 255)); }

}  // namespace gazemap::synth
