#pragma once

#include <QPainter>
#include <optional>

#include "ui/common/theme.h"

namespace gazemap::ui {

/// A chart for the window or, through SVG, for a report. Qt's own chart modules are under the GPL.
struct Plot {
  enum class Style : std::uint8_t { kCloud, kLine, kDashes, kRing };
  struct Series {
    QString name;  ///< For the legend, if any.
    Style style;
    QColor colour;
    QList<QPointF> points;
    QStringList labels;  ///< Of the first points.
  };

  QString x_title, y_title;
  std::vector<Series> series;
  std::optional<QRectF> range;  ///< By default, what the points need.

  void paint(QPainter& painter, const QRectF& area, const Theme& theme) const;
};

/// Okabe and Ito's, which stay apart with colour blindness.
QColor series_colour(size_t number);

}  // namespace gazemap::ui
