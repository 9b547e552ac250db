#include "ui/calibration/profile_controls.h"

#include <QFile>
#include <QInputDialog>
#include <QSettings>

#include "ui/calibration/calibration_dialog.h"
#include "ui/calibration/profile_library.h"
#include "ui/calibration/rig_dialog.h"
#include "ui/common/prompts.h"
#include "ui/common/screen_frame.h"

namespace gazemap::ui {

namespace {

Path demo_profile() { return data_file("resources/demo.profile"); }

}  // namespace

ProfileControls::ProfileControls(Session& session, ScreenSetup& setup, const WindowOptions& options)
    : session_(session),
      setup_(setup),
      options_(options),
      file_(options.profile_file),
      calibrate_(new QAction("&Calibrate…", this)),
      drift_(new QAction("Correct &drift", this)),
      learn_(new QAction("&Learn from clicks", this)),
      save_(new QAction("&Save profile", this)),
      delete_(new QAction("D&elete profile…", this)) {
  calibrate_->setShortcut(Qt::CTRL | Qt::Key_K);
  drift_->setShortcut(Qt::CTRL | Qt::Key_D);
  save_->setShortcut(QKeySequence::Save);
  learn_->setCheckable(true);
  connect(calibrate_, &QAction::triggered, this, &ProfileControls::calibrate);
  connect(save_, &QAction::triggered, this, &ProfileControls::save);
  connect(delete_, &QAction::triggered, this, &ProfileControls::remove);
  connect(drift_, &QAction::triggered, this, [this] {
    setup_.show_full_screen(*make_drift_dialog(session_, this, [this](const QString& error) {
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
    update_actions();
  });
  connect(&session, &Session::source_failed, this, [this] {
    latest_.reset();
    update_actions();
  });
}

void ProfileControls::fill_menu(QMenu& menu) {
  menu.addActions({calibrate_, drift_, learn_});
  menu.addSeparator();
  menu.addActions({save_, delete_});
  menu.addSeparator();
  menu.addAction("Screen and ca&mera…", this, &ProfileControls::edit_rig);
}

void ProfileControls::update_actions() {
  const bool live = latest_ && session_.source().kind == Source::Kind::kCamera;
  for (QAction* action : {calibrate_, drift_, learn_}) action->setEnabled(live && !locked_);
}

void ProfileControls::set_locked(bool locked) {
  locked_ = locked;
  update_actions();
}

void ProfileControls::cover(QScreen& monitor) {
  const bool moved = &monitor != &setup_.monitor();
  setup_.cover(monitor);
  const auto job = [moved, bare = setup_.rig_without_profile(session_.source().kind),
                    size = monitor.size() * monitor.devicePixelRatio()](Tracker& tracker) {
    Rig rig =
        moved || tracker.personal().profile().looks.empty() ? bare : widened_to_monitor(tracker.personal().rig(), size);
    rig.mirrored = tracker.personal().rig().mirrored;
    tracker.personal().set_rig(rig);
  };
  if (session_.source().kind != Source::Kind::kCamera) return;
  session_.run(job);
  if (moved)
    emit message("Tracking " + monitor.name() +
                 ". If the camera is not on its top edge, say where under Calibration ▸ Screen and camera.");
}

void ProfileControls::note_new_calibration() {
  file_.clear();
  unsaved_ = true;
  session_.run([](Tracker& /*tracker*/) {});  // Fetches the tracker's profile.
}

void ProfileControls::note_saved(const Path& file) {
  file_ = file;
  unsaved_ = false;
  QSettings().setValue("profile", text_of(file_));
  refill();
}

QString ProfileControls::name() const {
  for (const QString& known : profile_names()) {
    if (profile_file(known) == file_) return known;
  }
  return text_of(file_.stem());
}

void ProfileControls::follow_source(const Source& source) {
  latest_.reset();
  update_actions();
  // A profile is one person's: the camera's user gets theirs, and the demo's face its own.
  Path file = source.kind == Source::Kind::kDemo ? demo_profile() : options_.profile_file;
  if (file.empty() && source.kind == Source::Kind::kCamera)
    file = QSettings().value("profile").toString().toStdU16String();
  select(std::filesystem::exists(file) ? file : "");
}

void ProfileControls::select(const Path& file) {
  file_ = file;
  unsaved_ = false;
  const Source::Kind kind = session_.source().kind;
  Profile profile{.rig = setup_.rig_without_profile(kind)};
  const auto load = [&] {
    // Options on the command line overrule the rig of the profile named there.
    const bool named = file == options_.profile_file;
    profile = named && !std::exchange(opened_named_, true) ? options_.tracker.profile : Profile::load(file);
    profile.rig = setup_.adapted(named ? options_.tracker.profile.rig : profile.rig, kind);
  };
  if (!file.empty() && !attempt(window(), "Cannot open the profile", load)) file_.clear();
  session_.run([profile](Tracker& tracker) { tracker.personal().set_profile(profile); });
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
  save_->setEnabled(unsaved_ && file_ != demo_profile());
  delete_->setEnabled(!file_.empty() && file_ != demo_profile());
}

void ProfileControls::calibrate() {
  const bool locate_camera = !options_.camera_placed && !setup_.is_measured();
  auto* dialog = new CalibrationDialog(session_, setup_.rig_without_profile(Source::Kind::kCamera), locate_camera,
                                       name(), window());
  connect(dialog, &CalibrationDialog::saved, this,
          [this](const QString& saved_name) { note_saved(profile_file(saved_name)); });
  connect(dialog, &CalibrationDialog::kept_unsaved, this, &ProfileControls::note_new_calibration);
  setup_.show_full_screen(*dialog);
}

void ProfileControls::take_click(QPointF global_position) {
  if (!learn_->isChecked() || !learn_->isEnabled() || !latest_ || !latest_->face || !latest_->gaze) return;
  if (Clock::now() - latest_->frame.arrived > std::chrono::milliseconds(200)) return;
  // The eyes were on the pointer's real place, which is the canvas's own only in full screen.
  const TargetLook look{
      *latest_->face,
      ScreenFrame(session_.profile().rig.screen_px, setup_.monitor().geometry()).unmap(global_position)};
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
  if (!attempt(window(), "Cannot save the profile", [&] { save_profile(session_.profile(), file); })) return;
  note_saved(file);
  emit message("Saved. " + notice);
}

void ProfileControls::remove() {
  confirm(this, "Delete profile", QString("Delete “%1” and the pictures in it?").arg(name()), [this] {
    QFile file(file_);
    emit message(file.remove() ? "Deleted the profile and its pictures."
                               : "Cannot delete the profile: " + file.errorString());
    if (!file.exists()) select("");
  });
}

void ProfileControls::edit_rig() {
  make_rig_dialog(session_.profile().rig, window(), [this](const Rig& rig) {
    setup_.remember(rig, session_.source().kind);
    unsaved_ = !session_.profile().looks.empty();
    session_.run([rig](Tracker& tracker) { tracker.personal().set_rig(rig); });
  })->open();
}

}  // namespace gazemap::ui
