#include "ui/profile_controls.h"

#include <QInputDialog>
#include <QMessageBox>
#include <QSettings>

#include "ui/calibration_dialog.h"
#include "ui/profile_library.h"
#include "ui/rig_dialog.h"
#include "ui/screen_frame.h"

namespace gazemap::ui {
namespace {

QString text_of(const Path& path) { return QString::fromStdU16String(path.u16string()); }

/// Measurements belong to one monitor.
QString rig_key(const QScreen& monitor) { return "rigs/" + monitor.name() + monitor.serialNumber(); }

}  // namespace

ProfileControls::ProfileControls(Session& session, const WindowOptions& options)
    : session_(session),
      options_(options),
      file_(options.profile_file),
      calibrate_(new QAction("&Calibrate…", this)),
      drift_(new QAction("Correct &drift", this)),
      learn_(new QAction("&Learn from clicks", this)),
      save_(new QAction("&Save profile", this)),
      delete_(new QAction("D&elete profile…", this)) {
  setObjectName("profile");
  setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
  setMinimumContentsLength(18);
  calibrate_->setShortcut(Qt::CTRL | Qt::Key_K);
  drift_->setShortcut(Qt::CTRL | Qt::Key_D);
  save_->setShortcut(QKeySequence::Save);
  learn_->setCheckable(true);
  connect(calibrate_, &QAction::triggered, this, &ProfileControls::calibrate);
  connect(save_, &QAction::triggered, this, &ProfileControls::save);
  connect(delete_, &QAction::triggered, this, &ProfileControls::remove);
  connect(drift_, &QAction::triggered, this, [this] {
    show_full_screen(make_drift_dialog(session_, this, [this](const QString& error) {
      emit message(error.isEmpty() ? "Drift corrected." : "Drift correction failed: " + error + ".");
    }));
  });
  connect(this, &QComboBox::activated, this, [this](int index) {
    if (!itemData(index).isValid()) return;  // The unsaved calibration, which is in use.
    select(itemData(index).toString().toStdU16String());
    if (session_.source().kind == Source::Kind::kCamera) QSettings().setValue("profile", itemData(index));
  });
  connect(&session, &Session::opened, this, &ProfileControls::follow_source);
  connect(&session, &Session::profile_changed, this, &ProfileControls::refill);
  connect(&session, &Session::sampled, this, [this](const GazeSample& sample) {
    latest_ = sample;
    for (QAction* action : {calibrate_, drift_, learn_})
      action->setEnabled(session_.source().kind == Source::Kind::kCamera);
  });
  connect(&session, &Session::source_failed, this, [this] {
    for (QAction* action : {calibrate_, drift_, learn_}) action->setEnabled(false);
  });
}

void ProfileControls::fill_menu(QMenu& menu) {
  menu.addActions({calibrate_, drift_, learn_});
  menu.addSeparator();
  menu.addActions({save_, delete_});
  menu.addSeparator();
  menu.addAction("Screen and ca&mera…", this, &ProfileControls::edit_rig);
}

Rig ProfileControls::rig_without_profile() const {
  Rig rig = options_.tracker.profile.rig;
  if (session_.source().kind == Source::Kind::kDemo) return {};
  if (session_.source().kind == Source::Kind::kFile) return edited_file_rig_.value_or(rig);
  if (options_.rig_given) return rig;
  const QVariantList saved = QSettings().value(rig_key(*screen())).toList();
  if (saved.size() != 3 || saved[0].toSizeF().isEmpty()) return fitted_to_monitor(rig, screen()->physicalSize());
  rig.screen_mm = {saved[0].toSizeF().width(), saved[0].toSizeF().height()};
  rig.camera_mm = {saved[1].toPointF().x(), saved[1].toPointF().y()};
  if (saved[2].toDouble() > 0 && !rig.camera_fov_deg) rig.camera_fov_deg = saved[2].toDouble();
  return rig;
}

QString ProfileControls::name() const {
  for (const QString& known : profile_names()) {
    if (profile_file(known) == file_) return known;
  }
  return text_of(file_.stem());
}

void ProfileControls::follow_source(const Source& source) {
  latest_.reset();
  for (QAction* action : {calibrate_, drift_, learn_}) action->setEnabled(false);
  // A profile is one person's: the camera's user gets theirs, and the demo's face nobody's.
  Path file = source.kind == Source::Kind::kDemo ? "" : options_.profile_file;
  if (file.empty() && source.kind == Source::Kind::kCamera)
    file = QSettings().value("profile").toString().toStdU16String();
  select(std::filesystem::exists(file) ? file : "");
}

void ProfileControls::select(const Path& file) {
  file_ = file;
  unsaved_ = false;
  // Options on the command line overrule the rig of the profile named there.
  const std::optional<Rig> given =
      file == options_.profile_file ? std::optional(options_.tracker.profile.rig) : std::nullopt;
  const auto job = [file, given, bare = rig_without_profile()](Tracker& tracker) {
    tracker.personal().set_profile({.rig = bare});
    if (file.empty()) return;
    tracker.personal().set_profile(Profile::load(file));
    if (given) tracker.personal().set_rig(*given);
  };
  session_.run(job, this, [this](const QString& error) {
    if (error.isEmpty()) return;
    file_.clear();
    refill();
    emit message(error);
  });
}

void ProfileControls::refill() {
  clear();
  addItem("Not calibrated", QString());
  for (const QString& known : profile_names()) addItem(known, text_of(profile_file(known)));
  for (const Path& file : {options_.profile_file, file_}) {
    if (findData(text_of(file)) < 0 && std::filesystem::exists(file)) addItem(text_of(file.stem()), text_of(file));
  }
  if (unsaved_) addItem(file_.empty() ? "Unsaved calibration" : name() + " (changed)");
  setCurrentIndex(unsaved_ ? count() - 1 : findData(text_of(file_)));
  save_->setEnabled(unsaved_);
  delete_->setEnabled(!file_.empty());
}

void ProfileControls::show_full_screen(QDialog* dialog) {
  dialog->setGeometry(screen()->geometry());
  dialog->showFullScreen();
  dialog->activateWindow();
}

void ProfileControls::calibrate() {
  const bool locate_camera = !options_.camera_placed && !QSettings().contains(rig_key(*screen()));
  auto* dialog = new CalibrationDialog(session_, rig_without_profile(), locate_camera, name(), window());
  connect(dialog, &CalibrationDialog::saved, this, [this](const QString& saved_name) {
    file_ = profile_file(saved_name);
    unsaved_ = false;
    QSettings().setValue("profile", text_of(file_));
    refill();
  });
  connect(dialog, &CalibrationDialog::kept_unsaved, this, [this] {
    file_.clear();
    unsaved_ = true;
    refill();
  });
  show_full_screen(dialog);
}

void ProfileControls::take_click(QPointF global_position) {
  if (!learn_->isChecked() || !learn_->isEnabled() || !latest_ || !latest_->face || !latest_->gaze) return;
  if (Clock::now() - latest_->frame.arrived > std::chrono::milliseconds(200)) return;
  // The eyes were on the pointer's real place, which is the canvas's own only in full screen.
  const TargetLook look{*latest_->face,
                        ScreenFrame(session_.profile().rig.screen_px, screen()->geometry()).unmap(global_position)};
  const auto learnt = std::make_shared<bool>();
  session_.run(
      [look, learnt](Tracker& tracker) { *learnt = tracker.personal().learn_from_click(look); }, this,
      [this, learnt](const QString& /*error*/) {
        unsaved_ = unsaved_ || *learnt;
        refill();
        emit message(*learnt ? "Learnt from that click." : "Ignored that click: you seemed to look elsewhere.");
      });
}

void ProfileControls::save() {
  const QString notice = "A saved profile holds pictures of your face. They stay on this computer.";
  Path file = file_;
  for (QString prompt = notice + "\nName:"; file.empty(); prompt = notice + "\nThat name is taken. Another:") {
    const QString chosen = QInputDialog::getText(this, "Save profile", prompt).trimmed();
    if (chosen.isEmpty()) return;
    if (!profile_names().contains(chosen)) file = profile_file(chosen);
  }
  try {
    save_profile(session_.profile(), file);
  } catch (const std::exception& error) {
    emit message(QString::fromUtf8(error.what()));
    return;
  }
  file_ = file;
  unsaved_ = false;
  QSettings().setValue("profile", text_of(file_));
  refill();
  emit message("Saved. " + notice);
}

void ProfileControls::remove() {
  auto* question =
      new QMessageBox(QMessageBox::Question, "Delete profile", "", QMessageBox::Yes | QMessageBox::Cancel, this);
  question->setTextFormat(Qt::PlainText);
  question->setText(QString("Delete “%1” and the pictures in it?").arg(name()));
  question->setAttribute(Qt::WA_DeleteOnClose);
  connect(question, &QDialog::accepted, this, [this] {
    QFile file(file_);
    emit message(file.remove() ? "Deleted the profile and its pictures."
                               : "Cannot delete the profile: " + file.errorString());
    if (!file.exists()) select("");
  });
  question->open();
}

void ProfileControls::edit_rig() {
  make_rig_dialog(session_.profile().rig, window(), [this](const Rig& rig) {
    if (session_.source().kind == Source::Kind::kCamera) {
      options_.rig_given = false;
      QSettings().setValue(rig_key(*screen()),
                           QVariantList{QSizeF(rig.screen_mm.width, rig.screen_mm.height),
                                        QPointF(rig.camera_mm.x, rig.camera_mm.y), rig.camera_fov_deg.value_or(0)});
    } else {
      edited_file_rig_ = rig;
    }
    unsaved_ = !session_.profile().looks.empty();
    session_.run([rig](Tracker& tracker) { tracker.personal().set_rig(rig); });
  })->open();
}

}  // namespace gazemap::ui
