#pragma once

#include "core/gaze/target_sequence.h"
#include "core/output/open_gaze_client.h"
#include "core/output/streams.h"

namespace gazemap::open_gaze {

/// The CALIBRATE_ commands and the CAL messages that follow from them.
class RemoteCalibration {
 public:
  struct Links {
    CalibrationHost host;
    std::function<void(const Fields&)> announce;
    /// Has the looks fitted. The answer comes back through finish().
    std::function<void(const std::vector<TargetLook>&)> fit;
  };

  explicit RemoteCalibration(Links links) : links_(std::move(links)) { reset_points(); }

  /// The reply, or nothing to refuse the command.
  std::optional<Fields> handle(const Command& command, Client& client, cv::Size screen_px);
  void add_sample(const GazeSample& sample);
  void tick();
  /// An empty report means that the fit failed.
  void finish(const CalibrationReport& report);
  void cancel();

 private:
  void reset_points();
  Fields point_list() const;
  std::optional<Fields> start(const Command& command, Client& client, cv::Size screen_px);
  void announce_point(const QString& id, size_t index, cv::Point2d point) const;
  void update_window() const;

  Links links_;
  std::vector<cv::Point2d> points_, run_points_;  ///< Fractions of the screen.
  cv::Size screen_px_;
  double delay_s_ = 0.75, timeout_s_ = 1;
  bool shown_ = false, announced_ = false, repeat_ = false;
  std::optional<TargetSequence> sequence_;
  double error_px_ = 0;
  int valid_points_ = 0;
};

}  // namespace gazemap::open_gaze
