#pragma once

#include <QButtonGroup>
#include <QCheckBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QStackedLayout>

#include "ui/calibration/target_run.h"
#include "ui/common/session.h"

namespace gazemap::ui {

/// Full-screen calibration: a choice of points, the targets, then the validation picture.
/// Rejecting it, at any step, leaves the session's profile as it was.
class CalibrationDialog : public QDialog {
  Q_OBJECT

 public:
  /// `fresh_rig` is the rig of a new profile; `name` is that of the one in use, if it has one.
  CalibrationDialog(Session& session, const Rig& fresh_rig, bool locate_camera, QString name, QWidget* parent);

  void reject() override;

 signals:
  void saved(const QString& name);
  void kept_unsaved();

 private:
  QWidget* make_intro();
  QWidget* make_result();
  void begin();
  void fit(const std::vector<TargetLook>& looks);
  void save();

  Session& session_;
  Profile before_;
  Rig fresh_rig_;
  bool locate_camera_;
  QString old_name_;
  bool fitted_ = false;
  std::shared_ptr<CalibrationReport> report_ = std::make_shared<CalibrationReport>();

  QStackedLayout* pages_;
  TargetRun* run_;
  QButtonGroup* counts_ = nullptr;
  QCheckBox* extend_ = nullptr;
  QLabel *notice_ = nullptr, *picture_ = nullptr, *save_notice_ = nullptr;
  QLineEdit* name_ = nullptr;
  QPushButton *start_ = nullptr, *save_ = nullptr;
};

/// Shows one point, then moves the session's estimates onto it.
QDialog* make_drift_dialog(Session& session, QWidget* parent, const std::function<void(const QString& error)>& done);

}  // namespace gazemap::ui
