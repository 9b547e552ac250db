#include "core/output/open_gaze_calibration.h"

namespace gazemap::open_gaze {
namespace {

constexpr size_t kMaxPoints = 64;
constexpr double kLongestWaitS = 60;

std::optional<double> number_in(const Command& command, const char* name, double low, double high) {
  bool parsed = false;
  const double value = command.values.value(name).toDouble(&parsed);
  return parsed && value >= low && value <= high ? std::optional(value) : std::nullopt;
}

std::optional<Fields> handle_seconds(const Command& command, double& seconds) {
  const auto value = command.set ? number_in(command, "VALUE", 0, kLongestWaitS) : seconds;
  if (!value) return std::nullopt;
  seconds = *value;
  return Fields{{"VALUE", decimal(seconds)}};
}

cv::Point2d in_px(cv::Point2d fraction, cv::Size screen_px) {
  return {fraction.x * screen_px.width, fraction.y * screen_px.height};
}

}  // namespace

void RemoteCalibration::reset_points() {
  points_ = {{0.5, 0.5}, {0.85, 0.15}, {0.85, 0.85}, {0.15, 0.85}, {0.15, 0.15}};
}

Fields RemoteCalibration::point_list() const {
  Fields fields{{"PTS", QString::number(points_.size())}};
  for (size_t i = 0; i < points_.size(); ++i) {
    fields.insert(fields.end(), {{QString("X%1").arg(i + 1), decimal(points_[i].x)},
                                 {QString("Y%1").arg(i + 1), decimal(points_[i].y)}});
  }
  return fields;
}

std::optional<Fields> RemoteCalibration::handle(const Command& command, Client& client, cv::Size screen_px) {
  if (command.id == "CALIBRATE_START") return start(command, client, screen_px);
  if (command.id == "CALIBRATE_DELAY") return handle_seconds(command, delay_s_);
  if (command.id == "CALIBRATE_TIMEOUT") return handle_seconds(command, timeout_s_);
  if (command.id == "CALIBRATE_RESULT_SUMMARY")
    return Fields{{"AVE_ERROR", decimal(error_px_)}, {"VALID_POINTS", QString::number(valid_points_)}};
  if (command.id == "CALIBRATE_SHOW") {
    if (command.set) shown_ = command.values.value("STATE") == "1";
    update_window();
    return shown_ && !links_.host.show ? std::nullopt : std::optional(Fields{{"STATE", shown_ ? "1" : "0"}});
  }
  if (command.id == "CALIBRATE_ADDPOINT") {
    const auto x = number_in(command, "X", 0, 1);
    const auto y = number_in(command, "Y", 0, 1);
    if (!command.set) return point_list();
    if (!x || !y || points_.size() == kMaxPoints) return std::nullopt;
    points_.emplace_back(*x, *y);
    return point_list();
  }
  if (command.id != "CALIBRATE_CLEAR" && command.id != "CALIBRATE_RESET") return std::nullopt;
  if (command.set) command.id == "CALIBRATE_CLEAR" ? points_.clear() : reset_points();
  return Fields{{"PTS", QString::number(points_.size())}};
}

std::optional<Fields> RemoteCalibration::start(const Command& command, Client& client, cv::Size screen_px) {
  if (command.set && command.values.value("STATE") == "1") {
    // Without a window, targets that the client left to us would be looked at by nobody.
    if (points_.empty() || screen_px.empty() || (shown_ && !links_.host.show)) return std::nullopt;
    run_points_ = points_;
    screen_px_ = screen_px;
    std::vector<cv::Point2d> targets_px;
    for (const cv::Point2d point : points_) targets_px.push_back(in_px(point, screen_px));
    sequence_.emplace(targets_px, TargetSequence::Seconds(delay_s_), TargetSequence::Seconds(timeout_s_));
    announced_ = false;
    repeat_ = client.calibrations++ > 0;
  } else if (command.set) {
    sequence_.reset();
    update_window();
  }
  return Fields{{"STATE", sequence_ ? "1" : "0"}};
}

void RemoteCalibration::cancel() {
  sequence_.reset();
  shown_ = false;
  update_window();
}

void RemoteCalibration::add_sample(const GazeSample& sample) {
  if (sequence_) sequence_->add_sample(sample);
}

void RemoteCalibration::announce_point(const QString& id, size_t index, cv::Point2d point) const {
  links_.announce(
      {{"ID", id}, {"PT", QString::number(index + 1)}, {"CALX", decimal(point.x)}, {"CALY", decimal(point.y)}});
}

void RemoteCalibration::update_window() const {
  if (!links_.host.show) return;
  links_.host.show(shown_,
                   sequence_ && !sequence_->finished() ? std::optional(run_points_[sequence_->index()]) : std::nullopt);
}

void RemoteCalibration::tick() {
  if (!sequence_) return;
  const size_t before = sequence_->index();
  if (announced_ && !sequence_->advance()) return;
  if (std::exchange(announced_, true)) announce_point("CALIB_RESULT_PT", before, run_points_[before]);
  if (sequence_->finished()) {
    // From its second calibration on, PyGaze waits for one point more than it asked for.
    if (repeat_) announce_point("CALIB_START_PT", run_points_.size(), run_points_.back());
    links_.fit(sequence_->looks());
    sequence_.reset();
  } else {
    announce_point("CALIB_START_PT", sequence_->index(), run_points_[sequence_->index()]);
  }
  update_window();
}

void RemoteCalibration::finish(const CalibrationReport& report) {
  Fields fields{{"ID", "CALIB_RESULT"}};
  error_px_ = report.error_px;
  valid_points_ = 0;
  for (size_t i = 0; i < run_points_.size(); ++i) {
    cv::Point2d sum_px;
    int count = 0;
    for (const auto& [target_px, estimate_px, accepted] : report.points) {
      if (!accepted || target_px != in_px(run_points_[i], screen_px_)) continue;
      sum_px += estimate_px;
      ++count;
    }
    valid_points_ += std::min(1, count);
    const cv::Point2d mean_px = sum_px / std::max(1, count);
    const auto add = [&](const QString& name, const QString& value) {
      fields.emplace_back(name + QString::number(i + 1), value);
    };
    add("CALX", decimal(run_points_[i].x));
    add("CALY", decimal(run_points_[i].y));
    for (const QString eye : {"L", "R"}) {
      add(eye + "X", decimal(mean_px.x / screen_px_.width));
      add(eye + "Y", decimal(mean_px.y / screen_px_.height));
      add(eye + "V", count > 0 ? "1" : "0");
    }
  }
  links_.announce(fields);
}

}  // namespace gazemap::open_gaze
