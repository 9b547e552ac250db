#pragma once

#include <QTimer>
#include <QWidget>

#include "core/gaze/tracker.h"

namespace gazemap::ui {

/// A grid of 1, 5, 9 or 16 points, in an order that cannot be foreseen.
std::vector<cv::Point2d> calibration_targets(int count, cv::Size screen_px);

/// Shows targets one after another on a dark ground, and keeps a few pictures of the look at each.
class TargetRun : public QWidget {
  Q_OBJECT

 public:
  static constexpr std::chrono::milliseconds kSettle{750};  ///< For the eyes to land, and the camera to deliver.
  static constexpr std::chrono::milliseconds kPerTarget{1500};

  TargetRun();

  void start(std::vector<cv::Point2d> targets_px, cv::Size screen_px);
  void add_sample(const GazeSample& sample);

 signals:
  void target_shown(cv::Point2d target_px);
  void finished(const std::vector<gazemap::TargetLook>& looks);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void show_target(size_t index);
  void tick();

  std::vector<cv::Point2d> targets_px_;
  cv::Size screen_px_;
  size_t index_ = 0;
  Clock::time_point shown_, next_picture_;
  std::vector<TargetLook> looks_;
  QTimer timer_;
};

}  // namespace gazemap::ui
