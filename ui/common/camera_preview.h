#pragma once

#include <QWidget>

#include "core/gaze/tracker.h"

namespace gazemap::ui {

/// The camera's picture as in a mirror, with the eye corners, above the paper's eye strip.
class CameraPreview : public QWidget {
  Q_OBJECT

 public:
  CameraPreview();

  /// A camera that mirrors is shown as it is.
  void show_sample(const std::optional<GazeSample>& sample, bool camera_mirrors);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  std::optional<GazeSample> sample_;
  bool flip_ = true;
};

}  // namespace gazemap::ui
