#include "ui/replay/replay_view.h"

#include <QMouseEvent>

#include "ui/replay/study_painter.h"

namespace gazemap::ui {

void ReplayView::show_scene(Scene scene) {
  scene_ = std::move(scene);
  update();
}

void ReplayView::set_areas(std::vector<Area> areas) {
  areas_ = std::move(areas);
  update();
}

void ReplayView::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = Theme::dark();
  const ScreenFrame frame(scene_.screen_px, rect());
  QPainter painter(this);
  painter.fillRect(frame.rect, theme.canvas);
  paint_stimulus(painter, frame, scene_.background);
  if (!scene_.video.isNull()) {
    QRectF corner({}, QSizeF(scene_.video.size()).scaled(frame.rect.size() / 4, Qt::KeepAspectRatio));
    corner.moveBottomRight(frame.rect.bottomRight());
    painter.drawImage(corner, scene_.video);
  }
  painter.setRenderHint(QPainter::Antialiasing);
  if (scene_.gaze) paint_gaze(painter, frame, *scene_.gaze, theme, !scene_.background.isNull());
  paint_areas(painter, frame, areas_);
  if (dragged_px_) paint_areas(painter, frame, {{.px = *dragged_px_}});
  if (!scene_.note.isEmpty()) paint_tag(painter, frame.rect.center(), scene_.note, theme.line, theme.text, frame.rect);
}

cv::Point2d ReplayView::place_px(const QMouseEvent& event) const {
  const cv::Point px = ScreenFrame(scene_.screen_px, rect()).unmap(event.position());
  return cv::Point(std::clamp(px.x, 0, scene_.screen_px.width), std::clamp(px.y, 0, scene_.screen_px.height));
}

void ReplayView::mousePressEvent(QMouseEvent* event) { anchor_px_ = place_px(*event); }

void ReplayView::mouseMoveEvent(QMouseEvent* event) {
  dragged_px_ = cv::Rect2d(anchor_px_, place_px(*event));
  update();
}

void ReplayView::mouseReleaseEvent(QMouseEvent* event) {
  constexpr double kSmallestPx = 10;  // Less is a slipped click.
  dragged_px_.reset();
  update();
  const cv::Rect2d px(anchor_px_, place_px(*event));
  if (std::min(px.width, px.height) >= kSmallestPx) emit area_drawn(px);
}

Timeline::Timeline() : QSlider(Qt::Horizontal) {
  setAccessibleName("Timeline");
  setToolTip("Blue bars are fixations; short orange ones are blinks");
  setMinimumHeight(34);
  setSingleStep(34);
  setPageStep(5000);
}

void Timeline::set_recording(const Study::Entry& entry) {
  events_ = entry.events;
  setRange(0, cvCeil(1000 * entry.recording.samples.back().point.time_s));
  setValue(0);
  update();
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = Theme::current();
  const double px_per_s = 1000.0 * (width() - 3) / std::max(1, maximum());
  QPainter painter(this);
  painter.fillRect(rect().adjusted(0, 5, 0, -5), theme.panel);
  for (const GazeEvent& event : events_) {
    const bool blink = event.kind == GazeEvent::Kind::kBlink;
    painter.fillRect(QRectF(event.start_s * px_per_s, blink ? 21 : 8,
                            std::max(1.0, (event.end_s - event.start_s) * px_per_s - 1.5), blink ? 6 : 11),
                     blink ? theme.warning : theme.accent);
  }
  painter.setPen(hasFocus() ? theme.accent : theme.line);
  painter.drawRect(rect().adjusted(0, 5, -1, -5));
  painter.fillRect(QRectF(value() * px_per_s / 1000, 0, 3, height()), theme.text);
}

void Timeline::mousePressEvent(QMouseEvent* event) { mouseMoveEvent(event); }

void Timeline::mouseMoveEvent(QMouseEvent* event) { setValue(cvRound(maximum() * event->position().x() / width())); }

}  // namespace gazemap::ui
