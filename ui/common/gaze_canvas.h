#pragma once

#include <QWidget>

#include "core/gaze/tracker.h"

namespace gazemap::ui {

/// The tracked screen, scaled to fit, with the latest map on it.
class GazeCanvas : public QWidget {
  Q_OBJECT

 public:
  GazeCanvas();

  void set_screen(cv::Size screen_px);
  void set_stimulus(const QImage& image);
  void set_gaze_hidden(bool hidden);
  void set_caption(const QString& caption);
  /// Nothing clears the canvas.
  void show_sample(std::optional<GazeSample> sample, std::optional<cv::Point2d> true_target_px = std::nullopt);
  const std::optional<GazeSample>& sample() const { return sample_; }

 signals:
  void clicked(QPointF global_position);
  /// A sample reached the screen, this long after its frame arrived.
  void painted(double latency_ms);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  cv::Size screen_px_ = Rig().screen_px;
  QString caption_;
  std::optional<GazeSample> sample_;
  std::optional<cv::Point2d> true_target_px_;
  QImage stimulus_;
  bool fresh_ = false, gaze_hidden_ = false;
};

}  // namespace gazemap::ui
