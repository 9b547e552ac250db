#include "core/base/image_codec.h"

#include <QString>
#include <format>
#include <opencv2/imgcodecs.hpp>
#include <set>

#include "core/base/error.h"

namespace gazemap {
namespace {

constexpr std::uintmax_t kMaxImageBytes = 256 << 20;

/// libjpeg paints the missing part of a truncated file grey and reports success.
bool is_truncated_jpeg(std::string_view bytes) {
  const size_t end_marker = bytes.rfind("\xFF\xD9");
  const size_t scan = bytes.substr(0, end_marker).rfind("\xFF\xDA");
  const bool cut = end_marker == std::string_view::npos || scan == std::string_view::npos;
  // An embedded thumbnail brings its own end marker, but then the main image's scan starts after it.
  const bool only_thumbnail_ends = !cut && end_marker < bytes.size() / 2 && end_marker < 1 << 16 &&
                                   bytes.find("\xFF\xDA", end_marker) != std::string_view::npos;
  return bytes.starts_with("\xFF\xD8") && (cut || only_thumbnail_ends);
}

}  // namespace

Bytes encode_png(const cv::Mat& image) {
  Bytes bytes;
  cv::imencode(".png", image, bytes, {cv::IMWRITE_PNG_COMPRESSION, 6});
  return bytes;
}

Bytes encode_jpeg(const cv::Mat& image, int quality) {
  Bytes bytes;
  cv::imencode(".jpg", image, bytes, {cv::IMWRITE_JPEG_QUALITY, quality, cv::IMWRITE_JPEG_OPTIMIZE, 1});
  return bytes;
}

cv::Mat decode_image(std::span<const std::uint8_t> bytes) {
  cv::Mat image;
  if (!bytes.empty()) image = cv::imdecode({bytes.data(), static_cast<int>(bytes.size())}, cv::IMREAD_UNCHANGED);
  if (image.empty()) throw Error("an image in it is damaged");
  return image;
}

bool has_image_name(const Path& file) {
  static const std::set<QString> extensions{".avif", ".bmp", ".jp2", ".jpeg", ".jpg", ".pgm",
                                            ".png",  ".ppm", ".tif", ".tiff", ".webp"};
  return extensions.contains(QString::fromStdString(file.extension().string()).toLower());
}

cv::Mat3b read_image(const Path& file) {
  std::string bytes = read_file(file, kMaxImageBytes);
  if (is_truncated_jpeg(bytes)) throw Error(std::format("{}: the image is truncated", file.string()));
  cv::Mat image = cv::imdecode(cv::Mat(1, static_cast<int>(bytes.size()), CV_8U, bytes.data()), cv::IMREAD_COLOR);
  if (image.empty()) throw Error(std::format("{}: not an image, or a damaged or truncated one", file.string()));
  return image;
}

void write_image(const Path& file, const cv::Mat& image) {
  if (!cv::haveImageWriter(file.string())) {
    throw Error(std::format("{}: name it .png or .jpg to choose the image format", file.string()));
  }
  Bytes bytes;
  cv::imencode(file.extension().string(), image, bytes);
  write_file(file, std::string(bytes.begin(), bytes.end()));
}

}  // namespace gazemap
