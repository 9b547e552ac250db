#pragma once

#include <QComboBox>
#include <QMenu>

#include "ui/common/screen_setup.h"

namespace gazemap::ui {

/// The profile picker, with the commands that make, change and delete profiles.
class ProfileControls : public QComboBox {
  Q_OBJECT

 public:
  ProfileControls(Session& session, ScreenSetup& setup, const WindowOptions& options);

  void fill_menu(QMenu& menu);
  QAction* calibrate_action() const { return calibrate_; }
  /// Learns from it, if that is switched on.
  void take_click(QPointF global_position);

  /// Tracks all of a monitor from now on, as the overlay and other programs need.
  void cover(QScreen& monitor);
  void note_new_calibration();
  void set_locked(bool locked);

 signals:
  void message(const QString& text);

 private:
  void update_actions();
  QString name() const;
  void follow_source(const Source& source);
  void select(const Path& file);
  void note_saved(const Path& file);
  void refill();
  void calibrate();
  void save();
  void remove();
  void edit_rig();

  Session& session_;
  ScreenSetup& setup_;
  WindowOptions options_;
  Path file_;  ///< Of the profile in use; empty for none, or for one that was never saved.
  bool unsaved_ = false;
  bool locked_ = false;
  bool opened_named_ = false;  ///< The first time, the tracker's own copy will do.
  std::optional<GazeSample> latest_;
  QAction *calibrate_, *drift_, *learn_, *save_, *delete_;
};

}  // namespace gazemap::ui
