#include "core/capture/video_file.h"

#include <format>

#include "core/base/error.h"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/display.h>
#include <libswscale/swscale.h>
}

namespace gazemap {
namespace {

// cv::VideoCapture cannot tell a file's end from its truncation, nor follow a change of size, so this reads with
// FFmpeg.

constexpr std::int64_t kMaxPixels = std::int64_t{8192} * 8192;

template <typename Type, void (*Free)(Type**)>
using Owned = std::unique_ptr<Type, decltype([](Type* object) { Free(&object); })>;

std::optional<cv::RotateFlags> upright_rotation(const AVCodecParameters& video) {
  const AVPacketSideData* matrix =
      av_packet_side_data_get(video.coded_side_data, video.nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  if (matrix == nullptr) return std::nullopt;
  const int turns = cvRound(av_display_rotation_get(reinterpret_cast<const std::int32_t*>(matrix->data)) / 90) & 3;
  constexpr std::array kByTurns{cv::ROTATE_90_COUNTERCLOCKWISE, cv::ROTATE_180, cv::ROTATE_90_CLOCKWISE};
  return turns == 0 ? std::nullopt : std::optional(kByTurns.at(turns - 1));
}

class VideoFile : public FrameSource {
 public:
  explicit VideoFile(Path file) : file_(std::move(file)) {
    av_log_set_level(AV_LOG_QUIET);
    AVDictionary* options = nullptr;
    av_dict_set(&options, "protocol_whitelist", "file", 0);  // A playlist must not reach for the network.
    AVFormatContext* opened = nullptr;
    const int status = avformat_open_input(&opened, ("file:" + file_.string()).c_str(), nullptr, &options);
    av_dict_free(&options);
    if (status < 0) fail("not a video, or one that is truncated or damaged");
    format_.reset(opened);
    avformat_find_stream_info(opened, nullptr);
    const AVCodec* codec = nullptr;
    const int index = av_find_best_stream(opened, AVMEDIA_TYPE_VIDEO, -1, -1, &codec, 0);
    // FFmpeg would draw any text file as a terminal's screen.
    if (index < 0 || codec->id == AV_CODEC_ID_ANSI) fail("not a video");
    stream_ = opened->streams[index];
    decoder_.reset(avcodec_alloc_context3(codec));
    avcodec_parameters_to_context(decoder_.get(), stream_->codecpar);
    decoder_->max_pixels = kMaxPixels;
    if (avcodec_open2(decoder_.get(), codec, nullptr) < 0) fail("the video cannot be decoded");
    rate_hz_ = av_q2d(av_guess_frame_rate(opened, stream_, nullptr));
    if (!(rate_hz_ > 0)) rate_hz_ = 30;
  }

  std::optional<Frame> next() override {
    int status = 0;
    while ((status = avcodec_receive_frame(decoder_.get(), picture_.get())) == AVERROR(EAGAIN)) feed_decoder();
    if (status >= 0) return converted();
    if (status != AVERROR_EOF || damaged_ || ends_early()) {
      fail(std::format("the video is truncated or damaged after {} frames ({:.1f} s)", index_, time_s_));
    }
    if (index_ == 0) fail("the video has no frames");
    return std::nullopt;
  }

  int count() const override {
    return stream_->nb_frames > 0 ? cv::saturate_cast<int>(stream_->nb_frames) : cvRound(declared_s() * rate_hz_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw Error(std::format("{}: {}", file_.string(), cause)); }

  double declared_s() const {
    const bool known = format_->duration > 0 && format_->duration_estimation_method != AVFMT_DURATION_FROM_BITRATE;
    return known ? static_cast<double>(format_->duration) / AV_TIME_BASE : 0;
  }

  bool ends_early() const {
    constexpr double kSlackS = 0.1;
    const int entries = avformat_index_get_entries_count(stream_);
    if (entries > 0 && avformat_index_get_entry(stream_, entries - 1)->pos >= avio_size(format_->pb)) return true;
    if (entries > 0 && entries >= stream_->nb_frames && stream_->nb_frames > 0)
      return false;  // All frames are indexed.
    // FFmpeg shortens a truncated AVI file's duration to fit, so only the header's count tells.
    const bool avi = std::string_view(format_->iformat->name) == "avi";
    const double length_s = avi ? static_cast<double>(stream_->nb_frames) * av_q2d(stream_->time_base) : declared_s();
    return read_to_s_ < length_s - kSlackS - 1 / rate_hz_;
  }

  void feed_decoder() {
    const int status = av_read_frame(format_.get(), packet_.get());
    const bool ours = status >= 0 && packet_->stream_index == stream_->index;
    if (status >= 0) {
      const auto start = std::max<std::int64_t>({packet_->pts, packet_->dts, 0});
      const double tick_s = av_q2d(format_->streams[packet_->stream_index]->time_base);
      read_to_s_ = std::max(read_to_s_, (static_cast<double>(start) + static_cast<double>(packet_->duration)) * tick_s);
    }
    damaged_ = status < 0 ? status != AVERROR_EOF
                          : ours && ((packet_->flags & AV_PKT_FLAG_CORRUPT) != 0 ||
                                     avcodec_send_packet(decoder_.get(), packet_.get()) < 0);
    if (status < 0 || damaged_) avcodec_send_packet(decoder_.get(), nullptr);  // Drains what it still holds.
    av_packet_unref(packet_.get());
  }

  Frame converted() {
    const AVFrame& picture = *picture_;
    scaler_.reset(sws_getCachedContext(scaler_.release(), picture.width, picture.height,
                                       static_cast<AVPixelFormat>(picture.format), picture.width, picture.height,
                                       AV_PIX_FMT_BGR24, SWS_BILINEAR, nullptr, nullptr, nullptr));
    if (!scaler_) fail("the video's pixel format is not supported");
    constexpr int kPaddingPx = 64;  // FFmpeg's vector code writes past the end of a row.
    const cv::Mat3b padded(picture.height, (picture.width / kPaddingPx + 2) * kPaddingPx);
    const std::array<std::uint8_t*, 4> planes{padded.data};
    const std::array<int, 4> strides{static_cast<int>(padded.step)};
    sws_scale(scaler_.get(), picture.data, picture.linesize, 0, picture.height, planes.data(), strides.data());
    Frame frame{.bgr = padded.colRange(0, picture.width), .index = index_++};
    if (const auto rotation = upright_rotation(*stream_->codecpar)) {
      cv::Mat3b upright;
      cv::rotate(frame.bgr, upright, *rotation);
      frame.bgr = upright;
    }
    const double stamp_s = picture.best_effort_timestamp == AV_NOPTS_VALUE
                               ? first_s_ + time_s_ + 1 / rate_hz_
                               : static_cast<double>(picture.best_effort_timestamp) * av_q2d(stream_->time_base);
    if (frame.index == 0) first_s_ = stamp_s;
    frame.time_s = time_s_ = std::max(time_s_, stamp_s - first_s_);
    return frame;
  }

  Path file_;
  Owned<AVFormatContext, avformat_close_input> format_;
  Owned<AVCodecContext, avcodec_free_context> decoder_;
  Owned<AVPacket, av_packet_free> packet_{av_packet_alloc()};
  Owned<AVFrame, av_frame_free> picture_{av_frame_alloc()};
  Owned<SwsContext, sws_free_context> scaler_;
  AVStream* stream_ = nullptr;
  double rate_hz_ = 0, first_s_ = 0, time_s_ = 0, read_to_s_ = 0;
  int index_ = 0;
  bool damaged_ = false;
};

}  // namespace

std::unique_ptr<FrameSource> open_video_file(const Path& file) { return std::make_unique<VideoFile>(file); }

}  // namespace gazemap
