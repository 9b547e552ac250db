#include "core/capture/source.h"

#include <QCollator>
#include <QRegularExpression>
#include <algorithm>
#include <format>
#include <opencv2/videoio.hpp>
#include <thread>

#include "core/base/error.h"
#include "core/capture/video_file.h"
#include "core/imaging/image_codec.h"

namespace gazemap {
namespace {

class ImageFiles : public FrameSource {
 public:
  explicit ImageFiles(std::vector<Path> files) : files_(std::move(files)) {}

  std::optional<Frame> next() override {
    if (index_ == count()) return std::nullopt;
    const int index = index_++;
    return Frame{.bgr = read_image(files_[index]),
                 .index = index,
                 .time_s = index / 30.0,
                 .image = files_[index].filename().string()};
  }
  int count() const override { return static_cast<int>(files_.size()); }

 private:
  std::vector<Path> files_;
  int index_ = 0;
};

std::optional<int> camera_number(const std::string& source) {
  static const QRegularExpression pattern(R"(^(?:camera|(?:camera:|/dev/video)?(\d{1,3}))$)");
  const auto match = pattern.match(QString::fromStdString(source));
  const bool is_file = std::filesystem::is_regular_file(source) || std::filesystem::is_directory(source);
  return match.hasMatch() && !is_file ? std::optional(match.captured(1).toInt()) : std::nullopt;
}

class CameraDevice : public FrameSource {
 public:
  explicit CameraDevice(int number) : number_(number), capture_(number) {
    if (!capture_.isOpened()) {
      throw Error(std::format(
          "cannot open camera {}: it is not connected, another program is using it, or access is denied", number));
    }
    // USB 2 carries 720p at the full rate only when compressed. Cameras fall back to their nearest mode.
    capture_.set(cv::CAP_PROP_FOURCC, cv::VideoWriter::fourcc('M', 'J', 'P', 'G'));
    capture_.set(cv::CAP_PROP_FRAME_WIDTH, 1280);
    capture_.set(cv::CAP_PROP_FRAME_HEIGHT, 720);
    capture_.set(cv::CAP_PROP_FPS, 30);
  }

  std::optional<Frame> next() override {
    const bool grabbed = capture_.grab();
    Frame frame{.index = index_};
    if (!grabbed || !capture_.retrieve(frame.bgr)) {
      throw Error(
          std::format("camera {} sends no pictures: it was unplugged, or another program is using it", number_));
    }
    // Video4Linux stamps frames by the steady clock. Other systems count from elsewhere, which gives no credible age.
    const auto age = frame.arrived.time_since_epoch() -
                     std::chrono::duration<double, std::milli>(capture_.get(cv::CAP_PROP_POS_MSEC));
    if (age.count() > 0 && age < std::chrono::seconds(1))
      frame.age_on_arrival = std::chrono::duration_cast<Clock::duration>(age);
    if (index_++ == 0) start_ = frame.captured();
    frame.time_s = std::chrono::duration<double>(frame.captured() - start_).count();
    return frame;
  }

 private:
  int number_;
  cv::VideoCapture capture_;
  int index_ = 0;
  Clock::time_point start_;
};

class Paced : public FrameSource {
 public:
  explicit Paced(std::unique_ptr<FrameSource> source) : source_(std::move(source)) {}

  std::optional<Frame> next() override {
    auto frame = source_->next();
    if (!frame) return frame;
    if (frame->index == 0) start_ = Clock::now();
    std::this_thread::sleep_until(start_ + std::chrono::duration<double>(frame->time_s));
    frame->arrived = Clock::now();
    return frame;
  }
  int count() const override { return source_->count(); }

 private:
  std::unique_ptr<FrameSource> source_;
  Clock::time_point start_;
};

}  // namespace

std::vector<Path> images_in(const Path& folder) {
  std::vector<Path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const bool hidden = entry.path().filename().string().starts_with('.');
    if (!entry.is_directory() && !hidden && has_image_name(entry.path())) files.push_back(entry.path());
  }
  if (files.empty()) throw Error(std::format("{}: the folder holds no images", folder.string()));
  QCollator natural(QLocale::English);
  natural.setNumericMode(true);
  std::ranges::sort(files);
  std::ranges::stable_sort(files, std::ref(natural),
                           [](const Path& file) { return QString::fromStdString(file.stem().string()); });
  return files;
}

bool is_camera(const std::string& source) { return camera_number(source).has_value(); }

std::unique_ptr<FrameSource> open_source(const std::string& source) {
  if (const auto number = camera_number(source)) return std::make_unique<CameraDevice>(*number);
  if (std::filesystem::is_directory(source)) return std::make_unique<ImageFiles>(images_in(source));
  require_file(source);
  if (has_image_name(source)) return std::make_unique<ImageFiles>(std::vector<Path>{source});
  return open_video_file(source);
}

std::unique_ptr<FrameSource> paced(std::unique_ptr<FrameSource> source) {
  return std::make_unique<Paced>(std::move(source));
}

}  // namespace gazemap
