#pragma once

#include <QColor>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace gazemap::ui {

struct Theme {
  QColor window, panel, canvas, line, text, faint, accent, on_accent, good, warning;

  static const Theme& light();
  static const Theme& dark();
  static const Theme& current();

  QString style_sheet() const;
  /// Styles the whole application. Qt::ColorScheme::Unknown follows the desktop.
  static void apply(Qt::ColorScheme scheme);
  static void apply_remembered();
};

void add_theme_menu(QMenu& parent);

/// Labelled pickers side by side, with room after them.
QHBoxLayout* picker_row(const std::vector<std::pair<const char*, QComboBox*>>& pickers);

QPushButton* make_button(const QString& text, QObject* context, const std::function<void()>& clicked);
/// A null widget is a stretch.
QHBoxLayout* button_row(const std::vector<QWidget*>& widgets);

/// A wrapping label of plain text, styled by its role: "title", "heading", "step", "faint" or none.
QLabel* make_label(const QString& text, const char* role = "");

}  // namespace gazemap::ui
