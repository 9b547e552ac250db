#include "ui/common/gaze_canvas.h"

#include <QMouseEvent>

#include "ui/common/gaze_painter.h"
#include "ui/common/gaze_state.h"

namespace gazemap::ui {
namespace {

void paint_ground(QPainter& painter, const ScreenFrame& frame, const Theme& theme) {
  constexpr int kColumns = 8;
  painter.fillRect(frame.rect, theme.canvas);
  QColor grid = theme.line;
  grid.setAlpha(110);
  painter.setPen(grid);
  const double step = frame.rect.width() / kColumns;
  for (int i = 1; i < kColumns; ++i)
    painter.drawLine(QLineF(frame.rect.topLeft(), frame.rect.bottomLeft()).translated(i * step, 0));
  for (int i = 1; i * step < frame.rect.height() - 1; ++i) {
    painter.drawLine(QLineF(frame.rect.topLeft(), frame.rect.topRight()).translated(0, i * step));
  }
  painter.setPen(theme.line);
  painter.drawRect(frame.rect.adjusted(0, 0, -1, -1));
}

}  // namespace

GazeCanvas::GazeCanvas() {
  setMinimumSize(420, 263);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setAccessibleName("Gaze map");
}

void GazeCanvas::set_screen(cv::Size screen_px) {
  screen_px_ = screen_px;
  update();
}

void GazeCanvas::set_stimulus(const QImage& image) {
  stimulus_ = image;
  update();
}

void GazeCanvas::set_gaze_hidden(bool hidden) {
  gaze_hidden_ = hidden;
  hidden ? setCursor(Qt::BlankCursor) : unsetCursor();
  update();
}

void GazeCanvas::set_caption(const QString& caption) {
  caption_ = caption;
  update();
}

void GazeCanvas::show_sample(std::optional<GazeSample> sample, std::optional<cv::Point2d> true_target_px) {
  sample_ = std::move(sample);
  true_target_px_ = true_target_px;
  fresh_ = sample_.has_value();
  if (!gaze_hidden_) update();
}

void GazeCanvas::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = Theme::current();
  const ScreenFrame frame(screen_px_, rect());
  QPainter painter(this);
  for (const QRect& margin : QRegion(rect()) - frame.rect.toAlignedRect().adjusted(1, 1, -1, -1))
    painter.fillRect(margin, theme.window);
  paint_ground(painter, frame, theme);
  paint_stimulus(painter, frame, stimulus_);
  if (gaze_hidden_) return;
  painter.setRenderHint(QPainter::Antialiasing);
  const GazeState state = GazeState::of(sample_);
  if (sample_ && sample_->gaze) paint_gaze(painter, frame, *sample_->gaze, theme, !stimulus_.isNull());
  if (true_target_px_) {
    paint_target(painter, frame.map(*true_target_px_), 11, kTrueTargetColour);
    // The label goes on the side away from the estimate.
    const bool above = sample_ && sample_->gaze && sample_->gaze->map.point_px.y > true_target_px_->y;
    paint_tag(painter, frame.map(*true_target_px_) + QPointF(0, above ? -28 : 28), "true target", kTrueTargetColour,
              Qt::white, frame.rect);
  }
  if (!caption_.isEmpty())
    paint_tag(painter, frame.rect.bottomLeft() + QPointF(0, -20), caption_, theme.panel, theme.faint,
              frame.rect.adjusted(6, 0, 0, 0));
  if (!state.on_screen) {
    QFont large = font();
    large.setPixelSize(18);
    painter.setFont(large);
    paint_tag(painter, frame.rect.center(), "  " + state.title + "  ", theme.line, theme.text, frame.rect);
  }
  if (sample_ && std::exchange(fresh_, false)) {
    emit painted(std::chrono::duration<double, std::milli>(Clock::now() - sample_->frame.arrived).count());
  }
}

void GazeCanvas::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton) emit clicked(event->globalPosition());
}

}  // namespace gazemap::ui
