#pragma once

#include <QFrame>
#include <QLabel>
#include <QTimer>

#include "ui/common/camera_preview.h"

namespace gazemap::ui {

/// The preview, the tracking state with advice, and the running figures.
class StatusPanel : public QFrame {
  Q_OBJECT

 public:
  StatusPanel();

  void show_sample(const std::optional<GazeSample>& sample, const Rig& rig);
  void show_model(std::int64_t flops, Device device);
  void add_latency(double latency_ms);

 private:
  void refresh_figures();

  CameraPreview* preview_;
  QLabel *state_, *advice_, *rate_, *latency_, *distance_, *area_, *flops_, *device_;
  QTimer refresh_;
  std::optional<GazeSample> sample_;
  Rig rig_;
  std::vector<Clock::time_point> arrivals_;
  std::vector<double> latencies_ms_;
};

}  // namespace gazemap::ui
