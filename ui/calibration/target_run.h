#pragma once

#include <QTimer>
#include <QWidget>

#include "core/gaze/target_sequence.h"

namespace gazemap::ui {

/// A shrinking ring on a dark ground: a bright screen would glare in glasses.
class TargetView : public QWidget {
  Q_OBJECT

 public:
  TargetView();

  void show_target(std::optional<cv::Point2d> target_px, cv::Size screen_px);

 signals:
  void target_shown(cv::Point2d target_px);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  std::optional<cv::Point2d> target_px_;
  cv::Size screen_px_;
  Clock::time_point shown_;
  QTimer animation_;
};

/// Shows a TargetSequence from start to end.
class TargetRun : public TargetView {
  Q_OBJECT

 public:
  TargetRun();

  void start(int count, cv::Size screen_px);
  void add_sample(const GazeSample& sample);

 signals:
  void finished(const std::vector<gazemap::TargetLook>& looks);

 protected:
  void hideEvent(QHideEvent* event) override;

 private:
  void tick();

  std::optional<TargetSequence> sequence_;
  cv::Size screen_px_;
  QTimer timer_;
};

}  // namespace gazemap::ui
