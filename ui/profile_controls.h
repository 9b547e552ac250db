#pragma once

#include <QComboBox>
#include <QMenu>

#include "ui/window_options.h"

namespace gazemap::ui {

/// The profile picker, with the commands that make, change and delete profiles.
class ProfileControls : public QComboBox {
  Q_OBJECT

 public:
  ProfileControls(Session& session, const WindowOptions& options);

  void fill_menu(QMenu& menu);
  QAction* calibrate_action() const { return calibrate_; }
  /// Learns from it, if that is switched on.
  void take_click(QPointF global_position);

 signals:
  void message(const QString& text);

 private:
  Rig rig_without_profile() const;
  QString name() const;
  void follow_source(const Source& source);
  void select(const Path& file);
  void refill();
  void calibrate();
  void save();
  void remove();
  void edit_rig();
  void show_full_screen(QDialog* dialog);

  Session& session_;
  WindowOptions options_;
  Path file_;  ///< Of the profile in use; empty for none, or for one that was never saved.
  bool unsaved_ = false;
  std::optional<Rig> edited_file_rig_;
  std::optional<GazeSample> latest_;
  QAction *calibrate_, *drift_, *learn_, *save_, *delete_;
};

}  // namespace gazemap::ui
