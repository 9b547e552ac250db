#pragma once

#include <cstdint>
#include <opencv2/core.hpp>
#include <span>
#include <vector>

#include "core/base/files.h"

namespace gazemap {

Bytes encode_png(const cv::Mat& image);
Bytes encode_jpeg(const cv::Mat& image, int quality);

/// Keeps the depth and channels that were encoded.
cv::Mat decode_image(std::span<const std::uint8_t> bytes);

bool has_image_name(const Path& file);

/// Any image file as upright 8-bit BGR.
cv::Mat3b read_image(const Path& file);

/// The extension picks the format.
void write_image(const Path& file, const cv::Mat& image);

}  // namespace gazemap
