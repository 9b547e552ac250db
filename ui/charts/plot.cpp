#include "ui/charts/plot.h"

#include <cmath>

namespace gazemap::ui {
namespace {

/// At round numbers, about five.
std::vector<double> ticks(double low, double high) {
  const double decade = std::pow(10, std::floor(std::log10((high - low) / 4)));
  const double ratio = (high - low) / 4 / decade;
  const double step = decade * (ratio > 3.5 ? 5 : std::min(2.0, std::round(ratio)));
  std::vector<double> values;
  for (auto i = std::llround(std::ceil(low / step)); static_cast<double>(i) * step <= high + 1e-9; ++i) {
    values.push_back(static_cast<double>(i) * step);
  }
  return values;
}

QRectF range_of(const std::vector<Plot::Series>& series) {
  QPolygonF all;
  for (const Plot::Series& one : series) all << one.points;
  const QRectF tight = all.boundingRect();
  const double across = std::max(0.06 * tight.width(), 0.01);
  const double up = std::max(0.1 * tight.height(), 0.01);
  return tight.adjusted(-across, -2 * up, across, up);  // Labels hang below their points.
}

void paint_series(QPainter& painter, const Plot::Series& series, const QPolygonF& points, const Theme& theme) {
  using enum Plot::Style;
  QColor colour = series.colour;
  if (series.style == kCloud) colour.setAlpha(90);
  painter.setPen(QPen(colour, series.style == kDashes ? 1 : 2, series.style == kDashes ? Qt::DashLine : Qt::SolidLine));
  painter.setBrush(Qt::NoBrush);
  if (series.style == kLine || series.style == kDashes) painter.drawPolyline(points);
  if (series.style == kDashes) return;
  if (series.style != kRing) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
  }
  const double radius = std::array{2.0, 3.5, 0.0, 7.0}.at(static_cast<size_t>(series.style));
  for (const QPointF point : points) painter.drawEllipse(point, radius, radius);
  painter.setPen(theme.text);
  for (qsizetype i = 0; i < std::min(points.size(), series.labels.size()); ++i) {
    painter.drawText(QRectF(points[i] + QPointF(-40, 7), QSizeF(80, 16)), Qt::AlignCenter, series.labels[i]);
  }
}

void paint_legend(QPainter& painter, const std::vector<Plot::Series>& series, QPointF pen, const Theme& theme) {
  for (const Plot::Series& one : series) {
    if (one.name.isEmpty()) continue;
    const bool stroke = one.style == Plot::Style::kDashes;
    paint_series(painter, {.style = one.style, .colour = one.colour},
                 stroke ? QPolygonF{pen, pen + QPointF(14, 0)} : QPolygonF{pen + QPointF(7, 0)}, theme);
    painter.setPen(theme.text);
    painter.drawText(pen + QPointF(19, 4), one.name);
    pen.rx() += 34 + painter.fontMetrics().horizontalAdvance(one.name);
  }
}

}  // namespace

QColor series_colour(size_t number) {
  constexpr std::array<QRgb, 6> kColours{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9};
  return kColours.at(number % kColours.size());
}

void Plot::paint(QPainter& painter, const QRectF& area, const Theme& theme) const {
  const QRectF inner = area.adjusted(60, 26, -14, -42);
  const QRectF shown = range.value_or(range_of(series));
  QTransform to_area = QTransform::fromTranslate(inner.left(), inner.bottom());
  to_area.scale(inner.width() / shown.width(), -inner.height() / shown.height()).translate(-shown.left(), -shown.top());
  painter.save();
  QFont font = painter.font();
  font.setPixelSize(12);
  painter.setFont(font);
  const auto grid_line = [&](QPointF from, QPointF to, const QRectF& label_box, int alignment, double value) {
    painter.setPen(theme.line);
    painter.drawLine(from, to);
    painter.setPen(theme.faint);
    painter.drawText(label_box, alignment, QString::number(value));
  };
  for (const double x : ticks(shown.left(), shown.right())) {
    const double at = to_area.map(QPointF(x, 0)).x();
    grid_line({at, inner.top()}, {at, inner.bottom()}, {at - 40, inner.bottom() + 3, 80, 16}, Qt::AlignCenter, x);
  }
  for (const double y : ticks(shown.top(), shown.bottom())) {
    const double at = to_area.map(QPointF(0, y)).y();
    grid_line({inner.left(), at}, {inner.right(), at}, {area.left(), at - 8, 54, 16}, Qt::AlignRight | Qt::AlignVCenter,
              y);
  }
  painter.drawText(QRectF(inner.left(), inner.bottom() + 22, inner.width(), 18), Qt::AlignCenter, x_title);
  for (const Series& one : series) {
    QPolygonF points = to_area.map(QPolygonF(one.points));
    points.removeIf([&](QPointF point) { return !inner.adjusted(-1, -1, 1, 1).contains(point); });
    paint_series(painter, one, points, theme);
  }
  paint_legend(painter, series, {inner.left(), area.top() + 10}, theme);
  painter.setPen(theme.faint);
  painter.translate(area.left(), inner.center().y());
  painter.rotate(-90);
  painter.drawText(QRectF(-area.height() / 2, 0, area.height(), 18), Qt::AlignCenter, y_title);
  painter.restore();
}

}  // namespace gazemap::ui
