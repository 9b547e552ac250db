#include "ui/common/gaze_painter.h"

#include <QPainterPath>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "core/imaging/image_codec.h"

namespace gazemap::ui {
namespace {

/// Viridis, which reads the same with colour blindness, fading out towards zero.
const QList<QRgb>& heat_colours() {
  static const QList<QRgb> colours = [] {
    cv::Mat1b levels(1, 256);
    std::iota(levels.begin(), levels.end(), 0);
    cv::Mat3b ramp;
    cv::applyColorMap(levels * 0.85 + 38, ramp, cv::COLORMAP_VIRIDIS);
    QList<QRgb> table;
    for (int level = 0; level < 256; ++level) {
      const cv::Vec3b& bgr = ramp(level);
      table.push_back(qRgba(bgr[2], bgr[1], bgr[0], cvRound(235 * std::pow(level / 255.0, 0.8))));
    }
    return table;
  }();
  return colours;
}

void paint_region(QPainter& painter, const ScreenFrame& frame, const Region& region, const QString& label,
                  const QPen& pen, const Theme& theme) {
  QPainterPath path;
  std::optional<QPointF> anchor;
  // The label goes where the outline faces the screen's middle, so that it stays clear of the edges.
  const QPointF inward = frame.rect.center() - QPointF(0, frame.rect.height() / 8);
  const auto largest =
      std::ranges::max_element(region.rings, {}, [](const auto& ring) { return cv::contourArea(ring); });
  for (const auto& ring : region.rings) {
    QPolygonF polygon;
    for (const cv::Point2f point : ring) polygon << frame.map(point);
    path.addPolygon(polygon);
    path.closeSubpath();
    if (&ring != &*largest) continue;
    const QPointF middle = polygon.boundingRect().center();
    const QPointF heading(middle.x() < inward.x() ? 1 : -1, middle.y() < inward.y() ? 1 : -1);
    anchor = *std::ranges::max_element(polygon, {}, [&](QPointF point) { return QPointF::dotProduct(point, heading); });
  }
  painter.strokePath(path, QPen(QColor(theme.canvas.red(), theme.canvas.green(), theme.canvas.blue(), 120),
                                pen.widthF() + 2));  // Shows on any ground.
  painter.strokePath(path, pen);
  if (anchor) paint_tag(painter, *anchor, label, theme.text, theme.canvas, frame.rect);
}

}  // namespace

QImage to_image(const cv::Mat3b& bgr) {
  return QImage(bgr.data, bgr.cols, bgr.rows, static_cast<qsizetype>(bgr.step), QImage::Format_BGR888)
      .convertToFormat(QImage::Format_RGB32);
}

void save_picture(const QImage& image, const Path& file) {
  QImage bgr = image.convertToFormat(QImage::Format_BGR888);
  write_image(file, cv::Mat(bgr.height(), bgr.width(), CV_8UC3, bgr.bits(), bgr.bytesPerLine()));
}

void paint_stimulus(QPainter& painter, const ScreenFrame& frame, const QImage& image) {
  if (image.isNull()) return;
  painter.fillRect(frame.rect, Theme::dark().canvas);
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.drawImage(ScreenFrame({image.width(), image.height()}, frame.rect).rect, image);
}

void paint_gaze(QPainter& painter, const ScreenFrame& frame, const GazeEstimate& gaze, const Theme& theme,
                bool over_image) {
  painter.setOpacity(over_image ? 0.6 : 1);
  paint_heat(painter, frame, gaze.map);
  painter.setOpacity(1);
  if (gaze.is_on_screen()) paint_regions(painter, frame, gaze, theme);
  paint_gaze_point(painter, frame, gaze.map.point_px, theme);
}

void paint_heat(QPainter& painter, const ScreenFrame& frame, const ScreenMap& map) {
  constexpr int kRefinement = 3;
  const double on_screen = cv::sum(map.mass())[0];
  cv::Mat fine;
  cv::resize(map.density, fine, {}, kRefinement, kRefinement, cv::INTER_CUBIC);
  // It fades as the look leaves the screen.
  fine.convertTo(fine, CV_8U, 255 * std::min(1.0, 2 * on_screen) / (cv::norm(map.density, cv::NORM_INF) + 1e-30));
  fine -= 1;  // The faintest level covers most of the screen, and cannot be seen.
  QImage image(fine.data, fine.cols, fine.rows, static_cast<qsizetype>(fine.step), QImage::Format_Indexed8);
  image.setColorTable(heat_colours());
  const double inset = kRefinement / 2.0;  // The outer nodes lie on the screen's edges.
  const QRectF screen = QRectF(image.rect()).adjusted(inset, inset, -inset, -inset);
  const cv::Rect lit = cv::boundingRect(fine);
  const QRectF source = screen & QRectF(lit.x - 1, lit.y - 1, lit.width + 2, lit.height + 2);
  if (source.isEmpty()) return;
  const QTransform scale =
      QTransform::fromScale(frame.rect.width() / screen.width(), frame.rect.height() / screen.height());
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.drawImage(scale.mapRect(source.translated(-screen.topLeft())).translated(frame.rect.topLeft()),
                    image.convertToFormat(QImage::Format_ARGB32_Premultiplied), source);
}

void paint_regions(QPainter& painter, const ScreenFrame& frame, const GazeEstimate& gaze, const Theme& theme) {
  paint_region(painter, frame, gaze.region_95, "95%", QPen(theme.text, 1.4, Qt::DashLine), theme);
  paint_region(painter, frame, gaze.region_75, "75%", QPen(theme.text, 2), theme);
}

void paint_gaze_point(QPainter& painter, const ScreenFrame& frame, cv::Point2d point_px, const Theme& theme) {
  const QPointF point = frame.map(point_px);
  if (frame.rect.contains(point)) {
    painter.setPen(QPen(Qt::white, 2.5));
    painter.setBrush(Theme::dark().canvas);
    painter.drawEllipse(point, 7, 7);
    return;
  }
  const QRectF inside = frame.rect.adjusted(20, 20, -20, -20);
  const QPointF edge(qBound(inside.left(), point.x(), std::max(inside.left(), inside.right())),
                     qBound(inside.top(), point.y(), std::max(inside.top(), inside.bottom())));
  const QTransform placed = QTransform::fromTranslate(edge.x(), edge.y()).rotate(-QLineF(edge, point).angle());
  painter.setPen(QPen(theme.canvas, 1.5));
  painter.setBrush(theme.warning);
  painter.drawPolygon(placed.map(QPolygonF({{14, 0}, {-8, -12}, {-3, 0}, {-8, 12}})));
}

void paint_target(QPainter& painter, QPointF centre, double radius, const QColor& colour) {
  painter.setPen(QPen(colour, 2.5));
  painter.setBrush(Qt::NoBrush);
  painter.drawEllipse(centre, radius, radius);
  painter.setBrush(colour);
  painter.drawEllipse(centre, 1.5, 1.5);
}

void paint_tag(QPainter& painter, QPointF centre, const QString& text, const QColor& plate, const QColor& ink,
               const QRectF& bounds) {
  QRectF box({}, QFontMetricsF(painter.font()).size(0, text) + QSizeF(16, 6));
  box.moveCenter(centre);
  box.moveTo(std::max(bounds.left() + 4, std::min(box.left(), bounds.right() - 4 - box.width())),
             std::max(bounds.top() + 4, std::min(box.top(), bounds.bottom() - 4 - box.height())));
  painter.setPen(Qt::NoPen);
  painter.setBrush(plate);
  painter.drawRoundedRect(box, box.height() / 2, box.height() / 2);
  painter.setPen(ink);
  painter.drawText(box, Qt::AlignCenter, text);
}

void paint_validation(QPainter& painter, const QRectF& area, const CalibrationReport& report) {
  constexpr int kCaptionHeight = 80;
  const Theme& theme = Theme::dark();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(area, theme.window);
  const ScreenFrame frame(report.rig.screen_px, area.adjusted(40, 40, -40, -kCaptionHeight - 16));
  painter.setPen(theme.line);
  painter.setBrush(theme.canvas);
  painter.drawRoundedRect(frame.rect, 8, 8);
  for (const auto& [target_px, estimate_px, accepted] : report.points) {
    const QColor colour = accepted ? theme.accent : theme.warning;
    painter.setPen(QPen(colour, 1, accepted ? Qt::SolidLine : Qt::DotLine));
    painter.setBrush(accepted ? QBrush(colour) : Qt::NoBrush);
    painter.drawLine(frame.map(target_px), frame.map(estimate_px));
    painter.setPen(QPen(colour, 1.5));
    painter.drawEllipse(frame.map(estimate_px), 4, 4);
  }
  for (const auto& point : report.points) paint_target(painter, frame.map(point.target_px), 10, theme.text);
  const QRectF caption(area.left(), frame.rect.bottom() + 12, area.width(), kCaptionHeight);
  QFont font = painter.font();
  font.setPixelSize(13);
  painter.setFont(font);
  painter.setPen(theme.faint);
  painter.drawText(caption, Qt::AlignHCenter,
                   "Rings are targets. Dots are estimates from a fit without that target; hollow ones were rejected.");
  font.setPixelSize(18);
  painter.setFont(font);
  painter.setPen(theme.text);
  painter.drawText(caption.adjusted(20, 26, -20, 0), Qt::AlignHCenter | Qt::TextWordWrap,
                   QString::fromStdString(report.summary()));
}

}  // namespace gazemap::ui
