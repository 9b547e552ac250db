#pragma once

#include <QPointer>
#include <QScreen>
#include <QWidget>

#include "ui/common/window_options.h"

namespace gazemap::ui {

/// Which monitor is tracked, and the rig that describes it.
class ScreenSetup {
 public:
  ScreenSetup(const QWidget& window, const WindowOptions& options)
      : window_(window), given_(options.tracker.profile.rig), is_given_(options.rig_given) {}

  /// The window's, until one is chosen.
  QScreen& monitor() const { return monitor_ ? *monitor_ : *window_.screen(); }
  /// From now on a camera's rig is all of this monitor, in its device pixels, and not just the canvas on it.
  void cover(QScreen& monitor) { monitor_ = &monitor; }

  Rig rig_without_profile(Source::Kind kind) const;
  Rig adapted(const Rig& rig, Source::Kind kind) const;

  /// Keeps what the user measured: for this monitor if the source is a camera, else until the window closes.
  void remember(const Rig& rig, Source::Kind kind);
  bool is_measured() const;

  void show_full_screen(QWidget& widget) const;

 private:
  QString settings_key() const;

  const QWidget& window_;
  Rig given_;
  bool is_given_;
  std::optional<Rig> for_files_;
  QPointer<QScreen> monitor_;
};

}  // namespace gazemap::ui
