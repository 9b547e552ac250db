#pragma once

#include <QFrame>
#include <QLabel>
#include <QTimer>

#include "ui/camera_preview.h"

namespace gazemap::ui {

/// The preview, the tracking state with advice, and the running figures.
class StatusPanel : public QFrame {
  Q_OBJECT

 public:
  StatusPanel();

  void show_sample(const std::optional<GazeSample>& sample, const Rig& rig);
  void add_latency(double latency_ms);

 private:
  void refresh_figures();

  CameraPreview* preview_;
  QLabel *state_, *advice_, *rate_, *latency_, *distance_, *area_;
  QTimer refresh_;
  std::optional<GazeSample> sample_;
  Rig rig_;
  std::vector<Clock::time_point> arrivals_;
  std::vector<double> latencies_ms_;
};

}  // namespace gazemap::ui
