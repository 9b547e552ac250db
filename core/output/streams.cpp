#include "core/output/streams.h"

#include <lsl_cpp.h>

#include <QDateTime>
#include <QRegularExpression>
#include <QSysInfo>
#include <QUdpSocket>
#include <format>

#include "core/base/error.h"
#include "core/gaze/fixations.h"
#include "core/output/open_gaze_server.h"

namespace gazemap {
namespace {

/// OptiKey's "GazeTracker" point source.
class OptiKeyStream : public SampleSink {
 public:
  explicit OptiKeyStream(std::uint16_t port) : port_(port) {}

  void take(const GazeSample& sample, Tracker& /*tracker*/) override {
    constexpr std::int64_t kYearOneToUnixMs = 62'135'596'800'000;
    if (!sample.gaze) return;
    const cv::Size screen_px = sample.gaze->map.screen_px;
    // A look at a key on the edge often lands just beyond it; a look well away must press nothing.
    if (!sample.gaze->is_on_screen()) return;
    const cv::Point point(std::clamp(cvRound(sample.gaze->map.point_px.x), 1, screen_px.width - 1),
                          std::clamp(cvRound(sample.gaze->map.point_px.y), 1, screen_px.height - 1));
    const QDateTime now = QDateTime::currentDateTime();
    const std::int64_t local_ms = kYearOneToUnixMs + now.toMSecsSinceEpoch() + std::int64_t{1000} * now.offsetFromUtc();
    // A socket per datagram belongs to no thread.
    QUdpSocket socket;
    socket.bind(QHostAddress::LocalHost);
    socket.writeDatagram(QByteArray::fromStdString(std::format("STREAM_DATA {} {} {}", local_ms, point.x, point.y)),
                         QHostAddress::LocalHost, port_);
  }

 private:
  std::uint16_t port_;
};

class LslStream : public SampleSink {
 public:
  LslStream() : outlet_(describe()) {}

  void take(const GazeSample& sample, Tracker& /*tracker*/) override {
    constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
    std::vector<double> values{kNone, kNone, 0, kNone, kNone};
    if (const auto& gaze = sample.gaze) {
      values = {gaze->map.point_px.x, gaze->map.point_px.y, gaze->p_on_screen, gaze->region_75.area_px2(),
                gaze->region_95.area_px2()};
    }
    outlet_.push_sample(
        values, lsl::local_clock() - std::chrono::duration<double>(Clock::now() - sample.frame.arrived).count());
  }

 private:
  static lsl::stream_info describe() {
    const std::vector<std::array<const char*, 3>> channels{{"x", "ScreenX", "pixels"},
                                                           {"y", "ScreenY", "pixels"},
                                                           {"p_on_screen", "Confidence", "normalized"},
                                                           {"area_75", "Area", "pixels^2"},
                                                           {"area_95", "Area", "pixels^2"}};
    lsl::stream_info info("gazemap", "Gaze", static_cast<int>(channels.size()), lsl::IRREGULAR_RATE, lsl::cf_float32,
                          "gazemap@" + QSysInfo::machineHostName().toStdString());
    lsl::xml_element list = info.desc().append_child("channels");
    for (const auto& [label, type, unit] : channels) {
      list.append_child("channel")
          .append_child_value("label", label)
          .append_child_value("eye", "both")
          .append_child_value("type", type)
          .append_child_value("unit", unit);
    }
    info.desc().append_child("acquisition").append_child_value("manufacturer", "gazemap");
    return info;
  }

  lsl::stream_outlet outlet_;
};

}  // namespace

std::unique_ptr<SampleSink> open_stream(const std::string& target, const CalibrationHost& host) {
  if (target == "lsl") return std::make_unique<LslStream>();
  const auto match = QRegularExpression(R"(^(opengaze|optikey)(?::(\d{1,5}))?$)").match(QString::fromStdString(target));
  const bool open_gaze = match.captured(1) == "opengaze";
  const int usual_port = open_gaze ? 4242 : 6666;
  const int port = match.hasCaptured(2) ? match.captured(2).toInt() : usual_port;
  if (!match.hasMatch() || port < 1 || port > 65535) {
    throw Error(std::format("cannot send to \"{}\": choose opengaze[:PORT], optikey[:PORT] or lsl", target));
  }
  return open_gaze ? serve_open_gaze(port, host) : std::make_unique<OptiKeyStream>(port);
}

}  // namespace gazemap
