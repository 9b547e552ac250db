#pragma once

#include <QActionGroup>
#include <QMenu>
#include <QSystemTrayIcon>

#include "ui/outputs/overlay.h"

namespace gazemap::ui {

/// Owns the overlays, and controls them from the menu bar and a tray icon.
class OverlayMenu : public QMenu {
  Q_OBJECT

 public:
  explicit OverlayMenu(QWidget& window);

  void show_gaze(const std::optional<GazeEstimate>& gaze);
  /// While locked, nothing that would change the tracked screen can be chosen.
  void set_locked(bool locked);

 signals:
  void monitor_wanted(QScreen* monitor);

 private:
  void switch_desktop(bool on);
  void list_monitors();

  QWidget& window_;
  Overlay desktop_{Overlay::Kind::kDesktop}, capture_{Overlay::Kind::kCapture};
  QString monitor_name_;
  QAction* show_;
  QMenu* monitors_;
  QMenu tray_menu_;
  QSystemTrayIcon tray_;
};

}  // namespace gazemap::ui
