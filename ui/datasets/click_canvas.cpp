#include "ui/datasets/click_canvas.h"

#include <QMouseEvent>

#include "ui/common/gaze_painter.h"

namespace gazemap::ui {

ClickCanvas::ClickCanvas() {
  setAccessibleName("Click target");
  setCursor(Qt::CrossCursor);
}

void ClickCanvas::show_scene(const Scene& scene) {
  if (std::exchange(scene_, scene) != scene) update();
}

void ClickCanvas::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = Theme::dark();  // A bright screen would glare in glasses.
  const ScreenFrame frame(scene_.screen_px, rect());
  QPainter painter(this);
  painter.fillRect(rect(), Qt::black);
  painter.fillRect(frame.rect, theme.panel);
  painter.fillRect(QRectF(frame.rect.left(), frame.rect.bottom() - 3, frame.rect.width() * scene_.progress, 3),
                   theme.line);
  painter.setRenderHint(QPainter::Antialiasing);
  const QPointF target = frame.map(scene_.target_px);
  paint_target(painter, target, 12, Qt::white);
  // Beside the target, as that is where the eyes are.
  const QPointF inward(0, target.y() < frame.rect.center().y() ? 44 : -44);
  if (!scene_.advice.isEmpty())
    paint_tag(painter, target + inward, scene_.advice, theme.warning, theme.canvas, frame.rect);
}

void ClickCanvas::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton)
    emit clicked(ScreenFrame(scene_.screen_px, rect()).unmap(event->position()), Clock::now());
}

}  // namespace gazemap::ui
