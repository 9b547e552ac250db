#pragma once

#include <QColor>
#include <QLabel>

namespace gazemap::ui {

struct Theme {
  QColor window, panel, canvas, line, text, faint, accent, on_accent, good, warning;

  static const Theme& light();
  static const Theme& dark();
  static const Theme& current();

  QString style_sheet() const;
  /// Styles the whole application. Qt::ColorScheme::Unknown follows the desktop.
  static void apply(Qt::ColorScheme scheme);
};

/// A wrapping label of plain text, styled by its role: "title", "heading", "faint" or none.
QLabel* make_label(const QString& text, const char* role = "");

}  // namespace gazemap::ui
