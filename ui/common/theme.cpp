#include "ui/common/theme.h"

#include <QActionGroup>
#include <QApplication>
#include <QSettings>
#include <QStyleHints>

namespace gazemap::ui {

namespace {

Qt::ColorScheme chosen_scheme() { return static_cast<Qt::ColorScheme>(QSettings().value("theme").toInt()); }

}  // namespace

const Theme& Theme::light() {
  static const Theme theme{.window = 0xeef1f5,
                           .panel = 0xffffff,
                           .canvas = 0xfbfcfe,
                           .line = 0xd5dbe4,
                           .text = 0x1a2230,
                           .faint = 0x5d6879,
                           .accent = 0x1766d1,
                           .on_accent = 0xffffff,
                           .good = 0x12805c,
                           .warning = 0xb85c00};
  return theme;
}

const Theme& Theme::dark() {
  static const Theme theme{.window = 0x12161d,
                           .panel = 0x1b212b,
                           .canvas = 0x0b0e13,
                           .line = 0x2e3745,
                           .text = 0xe8ecf2,
                           .faint = 0x97a2b3,
                           .accent = 0x5aa7ff,
                           .on_accent = 0x08121f,
                           .good = 0x45d0a0,
                           .warning = 0xffb454};
  return theme;
}

const Theme& Theme::current() { return QApplication::palette().window().color().lightness() < 128 ? dark() : light(); }

void Theme::apply(Qt::ColorScheme scheme) {
  if (scheme == Qt::ColorScheme::Unknown) scheme = QApplication::styleHints()->colorScheme();
  const Theme& theme = scheme == Qt::ColorScheme::Light ? light() : dark();
  QPalette palette(theme.panel, theme.window);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, theme.text);
    palette.setColor(QPalette::Disabled, role, theme.faint);
  }
  for (const auto role : {QPalette::Base, QPalette::ToolTipBase}) palette.setColor(role, theme.panel);
  for (const auto role : {QPalette::Highlight, QPalette::Accent, QPalette::Link}) palette.setColor(role, theme.accent);
  palette.setColor(QPalette::HighlightedText, theme.on_accent);
  palette.setColor(QPalette::PlaceholderText, theme.faint);
  QApplication::setStyle("Fusion");
  QApplication::setPalette(palette);
  qApp->setStyleSheet(theme.style_sheet());
}

QString Theme::style_sheet() const {
  return QStringLiteral(R"(
    QLabel, QCheckBox, QLineEdit, QPushButton { color: %6; }
    QMenuBar { background: %1; border-bottom: 1px solid %2; padding: 2px 6px; }
    QFrame[role="card"] { background: %1; border: 1px solid %2; border-radius: 10px; }
    QLabel[role="title"] { font-size: 20px; font-weight: 600; }
    QLabel[role="heading"] { color: %3; font-size: 11px; font-weight: 600; }
    QLabel[role="step"] { font-weight: 600; }
    QLabel[role="faint"] { color: %3; }
    QComboBox { min-height: 26px; padding-left: 8px; }
    QLineEdit { background: %1; border: 1px solid %2; border-radius: 6px; padding: 6px 8px; }
    QPushButton { background: %1; border: 1px solid %2; border-radius: 6px; padding: 7px 14px; }
    QPushButton:hover, QPushButton:focus, QPushButton:checked, QLineEdit:focus { border-color: %4; }
    QPushButton:checked { color: %4; }
    QPushButton:default, QPushButton[role="primary"] { background: %4; border-color: %4; color: %5; }
    QPushButton:disabled { background: %1; border-color: %2; color: %3; }
    QProgressBar { background: %2; border: none; border-radius: 4px; max-height: 8px; color: transparent; }
    QProgressBar::chunk { background: %4; border-radius: 4px; }
    QCheckBox::indicator { width: 14px; height: 14px; border: 1px solid %3; border-radius: 3px; }
    QCheckBox::indicator:checked { background: %4; border-color: %4; }
    QListWidget::item { padding: 6px; }
    QStatusBar { color: %3; } QStatusBar::item { border: none; }
  )")
      .arg(panel.name(), line.name(), faint.name(), accent.name(), on_accent.name(), text.name());
}

void Theme::apply_remembered() { apply(chosen_scheme()); }

void add_theme_menu(QMenu& parent) {
  QMenu* menu = parent.addMenu("&Theme");
  auto* group = new QActionGroup(menu);
  for (const auto& [name, scheme] : {std::pair{"&System", Qt::ColorScheme::Unknown},
                                     {"&Light", Qt::ColorScheme::Light},
                                     {"&Dark", Qt::ColorScheme::Dark}}) {
    QAction* action = group->addAction(menu->addAction(name, [scheme] {
      QSettings().setValue("theme", static_cast<int>(scheme));
      Theme::apply(scheme);
    }));
    action->setCheckable(true);
    action->setChecked(scheme == chosen_scheme());
  }
  QObject::connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, menu,
                   [] { Theme::apply(chosen_scheme()); });
}

QHBoxLayout* picker_row(const std::vector<std::pair<const char*, QComboBox*>>& pickers) {
  auto* row = new QHBoxLayout;
  row->setContentsMargins({});
  row->setSpacing(6);
  for (const auto& [name, picker] : pickers) {
    row->addWidget(make_label(name, "faint"));
    row->addWidget(picker);
    row->addSpacing(14);
    picker->setAccessibleName(name);
    picker->setObjectName(QString(name).toLower());
    picker->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    picker->setMinimumContentsLength(16);
  }
  row->addStretch();
  return row;
}

QPushButton* make_button(const QString& text, QObject* context, const std::function<void()>& clicked) {
  auto* button = new QPushButton(text);
  QObject::connect(button, &QPushButton::clicked, context, clicked);
  return button;
}

QHBoxLayout* button_row(const std::vector<QWidget*>& widgets) {
  auto* row = new QHBoxLayout;
  row->setSpacing(8);
  for (QWidget* widget : widgets) widget == nullptr ? row->addStretch() : row->addWidget(widget);
  return row;
}

QLabel* make_label(const QString& text, const char* role) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);  // File and profile names end up in labels.
  label->setText(text);
  label->setWordWrap(true);
  label->setProperty("role", role);
  return label;
}

}  // namespace gazemap::ui
