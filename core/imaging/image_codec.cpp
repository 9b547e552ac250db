#include "core/imaging/image_codec.h"

#include <format>
#include <opencv2/imgcodecs.hpp>
#include <set>

#include "core/base/error.h"

namespace gazemap {
namespace {

constexpr std::uintmax_t kMaxImageBytes = 256 << 20;

constexpr std::int64_t kMaxFilePixels = std::int64_t{16384} * 16384;
constexpr std::int64_t kMaxEmbeddedPixels = std::int64_t{8192} * 8192;

/// OpenCV tells an image's size only by asking for its memory, so that is where a limit can refuse it unread.
class LimitingAllocator : public cv::MatAllocator {
 public:
  static inline thread_local std::int64_t most_pixels = 0;  ///< 0 for no limit.

  cv::UMatData* allocate(int dims, const int* sizes, int type, void* data, size_t* step, cv::AccessFlag flags,
                         cv::UMatUsageFlags usage) const override {
    if (most_pixels > 0 && dims == 2 && std::int64_t{sizes[0]} * sizes[1] > most_pixels) {
      throw Error(std::format("an image of {}x{} is past the limit of {} million pixels", sizes[1], sizes[0],
                              most_pixels / 1'000'000));
    }
    return usual_->allocate(dims, sizes, type, data, step, flags, usage);
  }
  bool allocate(cv::UMatData* data, cv::AccessFlag flags, cv::UMatUsageFlags usage) const override {
    return usual_->allocate(data, flags, usage);
  }
  void deallocate(cv::UMatData* data) const override { usual_->deallocate(data); }

 private:
  cv::MatAllocator* usual_ = cv::Mat::getDefaultAllocator();
};

[[maybe_unused]] const cv::MatAllocator* const kAllocator = [] {
  auto* allocator = new LimitingAllocator;  // Never freed, as images are made until the very end.
  cv::Mat::setDefaultAllocator(allocator);
  return allocator;
}();

/// Empty if the bytes are no image.
cv::Mat decoded(std::span<const std::uint8_t> bytes, int flags, std::int64_t most_pixels) {
  if (bytes.empty()) return {};
  LimitingAllocator::most_pixels = most_pixels;
  const std::unique_ptr<std::int64_t, decltype([](std::int64_t* limit) { *limit = 0; })> lift(
      &LimitingAllocator::most_pixels);
  try {
    return cv::imdecode({bytes.data(), static_cast<int>(bytes.size())}, flags);
  } catch (const cv::Exception&) {  // The size is past even OpenCV's limit.
    return {};
  }
}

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
  cv::Mat image = decoded(bytes, cv::IMREAD_UNCHANGED, kMaxEmbeddedPixels);
  if (image.empty()) throw Error("an image in it is damaged");
  return image;
}

bool has_image_name(const Path& file) {
  static const std::set<std::string> extensions{".avif", ".bmp", ".jp2", ".jpeg", ".jpg", ".pgm",
                                                ".png",  ".ppm", ".tif", ".tiff", ".webp"};
  std::string extension = file.extension().string();
  std::ranges::transform(extension, extension.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return extensions.contains(extension);
}

cv::Mat3b read_image(const Path& file) {
  const std::string bytes = read_file(file, kMaxImageBytes);
  try {
    if (is_truncated_jpeg(bytes)) throw Error("the image is truncated");
    cv::Mat image =
        decoded({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}, cv::IMREAD_COLOR, kMaxFilePixels);
    if (image.empty()) throw Error("not an image, or a damaged or truncated one");
    return image;
  } catch (const Error& error) {
    throw Error(std::format("{}: {}", file.string(), error.what()));
  }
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
