#include "ui/outputs/overlay_menu.h"

#include <QGuiApplication>
#include <QScreen>
#include <QSettings>

#include "ui/common/prompts.h"

namespace gazemap::ui {

OverlayMenu::OverlayMenu(QWidget& window)
    : QMenu("&Overlay", &window),
      window_(window),
      monitor_name_(QSettings().value("overlay/monitor").toString()),
      show_(addAction("Show on the &desktop", Qt::CTRL | Qt::Key_L, this, &OverlayMenu::switch_desktop)),
      monitors_(addMenu("&Monitor")) {
  show_->setCheckable(true);
  addSeparator();
  auto* styles = new QActionGroup(this);
  for (const auto& [name, style] : {std::pair{"&Heat map", Overlay::Style::kHeatMap},
                                    {"&Regions", Overlay::Style::kRegions},
                                    {"D&ot", Overlay::Style::kDot}}) {
    QAction* action = styles->addAction(addAction(name, this, [this, style] {
      QSettings().setValue("overlay/style", static_cast<int>(style));
      for (Overlay* overlay : {&desktop_, &capture_}) overlay->set_style(style);
    }));
    action->setCheckable(true);
  }
  styles->actions().value(QSettings().value("overlay/style", 1).toInt(), styles->actions()[1])->trigger();
  addSeparator();
  addAction("&Capture window (for OBS)", &capture_, &QWidget::show);

  list_monitors();
  for (const auto change : {&QGuiApplication::screenAdded, &QGuiApplication::screenRemoved}) {
    connect(qGuiApp, change, this, &OverlayMenu::list_monitors, Qt::QueuedConnection);
  }
  tray_menu_.addActions(actions());
  tray_menu_.addSeparator();
  tray_menu_.addAction("Show the &window", &window, [&window] {
    window.setWindowState(window.windowState() & ~Qt::WindowMinimized);
    window.raise();
    window.activateWindow();
  });
  tray_menu_.addAction("&Quit", &window, &QWidget::close);
  tray_.setIcon(window.windowIcon());
  tray_.setToolTip("gazemap");
  tray_.setContextMenu(&tray_menu_);
}

void OverlayMenu::list_monitors() {
  monitors_->clear();
  for (const QScreen* monitor : QGuiApplication::screens()) {
    const QSize px = monitor->size() * monitor->devicePixelRatio();
    QAction* action = monitors_->addAction(QString("%1, %2×%3").arg(monitor->name()).arg(px.width()).arg(px.height()));
    action->setCheckable(true);
    action->setChecked(show_->isChecked() && monitor == desktop_.screen());
    connect(
        action, &QAction::triggered, this,
        [this, name = monitor->name()] {
          QSettings().setValue("overlay/monitor", monitor_name_ = name);
          switch_desktop(true);
        },
        Qt::QueuedConnection);
  }
}

void OverlayMenu::switch_desktop(bool on) {
  const QString obstacle = on ? Overlay::obstacle() : "";
  if (!obstacle.isEmpty()) tell(&window_, "No desktop overlay", obstacle);
  show_->setChecked(on && obstacle.isEmpty());
  desktop_.hide();
  if (show_->isChecked()) {
    const QList<QScreen*> all = QGuiApplication::screens();
    const auto named = std::ranges::find(all, monitor_name_, &QScreen::name);
    QScreen* monitor = named != all.end() ? *named : window_.screen();
    emit monitor_wanted(monitor);
    desktop_.setScreen(monitor);
    desktop_.setGeometry(monitor->geometry());
    desktop_.show();
    tray_.show();
  }
  list_monitors();
}

void OverlayMenu::set_locked(bool locked) {
  show_->setDisabled(locked && !show_->isChecked());
  monitors_->setDisabled(locked);
}

void OverlayMenu::show_gaze(const std::optional<GazeEstimate>& gaze) {
  for (Overlay* overlay : {&desktop_, &capture_}) overlay->show_gaze(gaze);
}

}  // namespace gazemap::ui
