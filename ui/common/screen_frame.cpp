#include "ui/common/screen_frame.h"

namespace gazemap::ui {

ScreenFrame::ScreenFrame(cv::Size screen_px, const QRectF& area)
    : scale(std::min(area.width() / screen_px.width, area.height() / screen_px.height)) {
  rect.setSize(QSizeF(screen_px.width, screen_px.height) * scale);
  rect.moveCenter(area.center());
}

Rig fitted_to_monitor(Rig rig, QSizeF monitor_mm) {
  // Projectors and virtual machines report 0, or their aspect ratio in centimetres.
  if (std::max(monitor_mm.width(), monitor_mm.height()) < 180 ||
      std::min(monitor_mm.width(), monitor_mm.height()) < 100)
    return rig;
  const bool below = rig.camera_is_below();
  const bool above = rig.camera_mm == Rig().camera_mm;
  const QRectF canvas_mm = ScreenFrame(rig.screen_px, QRectF({}, monitor_mm)).rect;
  rig.screen_mm = {canvas_mm.width(), canvas_mm.height()};
  if (below) rig.camera_mm = rig.camera_below_mm() + cv::Point2d(0, canvas_mm.top());
  if (above) rig.camera_mm.y -= canvas_mm.top();
  return rig;
}

Rig widened_to_monitor(Rig rig, QSize monitor_px) {
  const QRectF canvas_px = ScreenFrame(rig.screen_px, QRectF({}, monitor_px)).rect;
  const cv::Size2d pixel_mm(rig.screen_mm.width / canvas_px.width(), rig.screen_mm.height / canvas_px.height());
  rig.screen_px = {monitor_px.width(), monitor_px.height()};
  rig.screen_mm = {pixel_mm.width * monitor_px.width(), pixel_mm.height * monitor_px.height()};
  rig.camera_mm.y += pixel_mm.height * canvas_px.top();
  return rig;
}

}  // namespace gazemap::ui
