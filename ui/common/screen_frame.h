#pragma once

#include <QRectF>
#include <QScreen>

#include "core/geometry/rig.h"

namespace gazemap::ui {

/// The tracked screen's pixels, fitted and centred in some area. All of Qt's side is in device-independent pixels,
/// so display scaling changes nothing.
struct ScreenFrame {
  QRectF rect;
  double scale;

  ScreenFrame(cv::Size screen_px, const QRectF& area);

  QPointF map(cv::Point2d screen_point_px) const {
    return rect.topLeft() + QPointF(screen_point_px.x, screen_point_px.y) * scale;
  }
  cv::Point2d unmap(QPointF point) const { return cv::Point2d(point.x() - rect.x(), point.y() - rect.y()) / scale; }
};

/// `rig` with the size that its canvas has when it fills a monitor. Unchanged if the monitor's size is not credible.
Rig fitted_to_monitor(Rig rig, QSizeF monitor_mm);

/// The rig of a whole monitor, from that of a canvas that fills it as far as it can.
Rig widened_to_monitor(Rig rig, QSize monitor_px);

}  // namespace gazemap::ui
