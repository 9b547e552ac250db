#include "ui/calibration/calibration_dialog.h"

#include <QBoxLayout>

#include "core/gaze/advice.h"
#include "ui/calibration/profile_library.h"
#include "ui/common/gaze_painter.h"

namespace gazemap::ui {
namespace {

enum Page : std::uint8_t { kIntro, kTargets, kResult };

void darken(QDialog& dialog) {
  dialog.setAttribute(Qt::WA_DeleteOnClose);
  dialog.setModal(true);
  dialog.setStyleSheet(Theme::dark().style_sheet() +
                       QString("QDialog { background: %1 }").arg(Theme::dark().window.name()));
}

QLayout* centred_row(const std::vector<QWidget*>& widgets) {
  auto* row = new QHBoxLayout;
  row->addStretch();
  for (QWidget* widget : widgets) row->addWidget(widget);
  row->addStretch();
  return row;
}

QLabel* centred_label(const QString& text, const char* role = "") {
  QLabel* label = make_label(text, role);
  label->setAlignment(Qt::AlignCenter);
  return label;
}

QPushButton* make_button(const QString& text, const char* name) {
  auto* button = new QPushButton(text);
  button->setObjectName(name);
  button->setAutoDefault(false);
  return button;
}

}  // namespace

CalibrationDialog::CalibrationDialog(Session& session, const Rig& fresh_rig, bool locate_camera, QString name,
                                     QWidget* parent)
    : QDialog(parent),
      session_(session),
      before_(session.profile()),
      fresh_rig_(fresh_rig),
      locate_camera_(locate_camera),
      old_name_(std::move(name)),
      pages_(new QStackedLayout(this)),
      run_(new TargetRun) {
  setWindowTitle("Calibration");
  darken(*this);
  pages_->addWidget(make_intro());
  pages_->addWidget(run_);
  pages_->addWidget(make_result());
  connect(&session, &Session::sampled, run_, &TargetRun::add_sample);
  connect(run_, &TargetRun::finished, this, &CalibrationDialog::fit);
  start_->setDefault(true);
  start_->setFocus();
}

QWidget* CalibrationDialog::make_intro() {
  counts_ = new QButtonGroup(this);
  std::vector<QWidget*> choices;
  for (const int count : {5, 9, 16}) {
    const auto length =
        std::chrono::ceil<std::chrono::seconds>(count * (TargetSequence::kSettle + TargetSequence::kHold));
    QPushButton* button = make_button(QString("&%1 points, %2 s").arg(count).arg(length.count()),
                                      qPrintable(QString("points%1").arg(count)));
    button->setCheckable(true);
    button->setChecked(count == 9);
    counts_->addButton(button, count);
    choices.push_back(button);
  }
  extend_ = new QCheckBox("&Add to the current calibration");
  extend_->setObjectName("extend");
  extend_->setHidden(before_.looks.empty());
  notice_ = centred_label("");
  notice_->setObjectName("notice");
  QLabel* advice = centred_label("", "faint");
  connect(&session_, &Session::sampled, advice, [advice](const GazeSample& sample) {
    const std::string_view text = advice_for(sample);
    if (advice->isVisible()) advice->setText(text.empty() ? "Your face is in view." : QString::fromUtf8(text));
  });
  start_ = make_button("Start", "start");
  QPushButton* cancel = make_button("Cancel", "cancel");
  connect(start_, &QPushButton::clicked, this, &CalibrationDialog::begin);
  connect(cancel, &QPushButton::clicked, this, &CalibrationDialog::reject);

  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->setSpacing(16);
  layout->addStretch();
  layout->addWidget(centred_label("Calibration", "title"));
  layout->addWidget(centred_label("Sit as you usually do, and look at the centre of each ring until it moves on."));
  layout->addLayout(centred_row(choices));
  layout->addLayout(centred_row({extend_}));
  layout->addLayout(centred_row({cancel, start_}));
  layout->addWidget(advice);
  layout->addWidget(notice_);
  layout->addStretch();
  return page;
}

QWidget* CalibrationDialog::make_result() {
  picture_ = centred_label("");
  picture_->setObjectName("picture");
  picture_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  name_ = new QLineEdit;
  name_->setPlaceholderText("Profile name");
  name_->setAccessibleName("Profile name");
  name_->setMaxLength(24);
  name_->setFixedWidth(220);
  save_ = make_button("&Save profile", "save");
  QPushButton* keep = make_button("&Use without saving", "keep");
  QPushButton* again = make_button("&Try again", "again");
  QPushButton* discard = make_button("&Discard", "discard");
  connect(name_, &QLineEdit::textChanged, this, [this](const QString& name) {
    save_->setEnabled(!name.trimmed().isEmpty());
    save_->setText(profile_names().contains(name.trimmed()) && !(extend_->isChecked() && name == old_name_)
                       ? "&Replace profile"
                       : "&Save profile");
  });
  connect(save_, &QPushButton::clicked, this, &CalibrationDialog::save);
  connect(keep, &QPushButton::clicked, this, [this] {
    emit kept_unsaved();
    accept();
  });
  connect(again, &QPushButton::clicked, this, &CalibrationDialog::begin);
  connect(discard, &QPushButton::clicked, this, &CalibrationDialog::reject);
  save_notice_ = centred_label(
      "A saved profile holds pictures of your face, so that it works with every model. "
      "They stay on this computer; Calibration ▸ Delete profile removes them.",
      "faint");

  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins(0, 0, 0, 24);
  layout->setSpacing(12);
  layout->addWidget(picture_, 1);
  layout->addLayout(centred_row({name_, save_, keep, again, discard}));
  layout->addWidget(save_notice_);
  return page;
}

void CalibrationDialog::begin() {
  const cv::Size screen_px = (extend_->isChecked() ? before_.rig : fresh_rig_).screen_px;
  start_->setDefault(false);
  save_->setDefault(false);
  pages_->setCurrentIndex(kTargets);
  run_->start(counts_->checkedId(), screen_px);
}

void CalibrationDialog::fit(const std::vector<TargetLook>& looks) {
  const Profile base = extend_->isChecked() ? before_ : Profile{.rig = fresh_rig_};
  fitted_ = true;
  const auto job = [base, looks, report = report_, locate = locate_camera_](Tracker& tracker) {
    tracker.personal().set_profile(base);
    *report = tracker.personal().calibrate(looks, locate);
  };
  session_.run(job, this, [this](const QString& error) {
    pages_->setCurrentIndex(error.isEmpty() ? kResult : kIntro);
    (error.isEmpty() ? save_ : start_)->setDefault(true);
    if (!error.isEmpty()) {
      notice_->setText("Calibration failed: " + error + ".");
      start_->setFocus();
      return;
    }
    QString name = old_name_;
    for (int number = 1; name.isEmpty() || (!extend_->isChecked() && profile_names().contains(name)); ++number) {
      name = QString("Profile %1").arg(number);
    }
    name_->setText(name);
    name_->selectAll();
    name_->setFocus();
    const QSize size(width(), std::max(200, height() - 120));
    QPixmap pixmap(size * devicePixelRatioF());
    pixmap.setDevicePixelRatio(devicePixelRatioF());
    QPainter painter(&pixmap);
    paint_validation(painter, QRectF({}, size), *report_);
    picture_->setPixmap(pixmap);
  });
}

void CalibrationDialog::save() {
  try {
    save_profile(session_.profile(), profile_file(name_->text().trimmed()));
    emit saved(name_->text().trimmed());
    accept();
  } catch (const std::exception& error) {
    save_notice_->setText(QString::fromUtf8(error.what()));
  }
}

void CalibrationDialog::reject() {
  if (fitted_) session_.run([before = before_](Tracker& tracker) { tracker.personal().set_profile(before); });
  QDialog::reject();
}

QDialog* make_drift_dialog(Session& session, QWidget* parent, const std::function<void(const QString&)>& done) {
  auto* dialog = new QDialog(parent);
  dialog->setWindowTitle("Drift correction");
  darken(*dialog);
  auto* run = new TargetRun;
  (new QStackedLayout(dialog))->addWidget(run);
  QObject::connect(&session, &Session::sampled, run, &TargetRun::add_sample);
  QObject::connect(run, &TargetRun::finished, dialog,
                   [&session, dialog, parent, done](const std::vector<TargetLook>& looks) {
                     session.run([looks](Tracker& tracker) { tracker.personal().correct_drift(looks); }, parent, done);
                     dialog->accept();
                   });
  const cv::Size screen_px = session.profile().rig.screen_px;
  // The delay lets the dialog fill the screen first.
  QTimer::singleShot(400, run, [run, screen_px] { run->start(1, screen_px); });
  return dialog;
}

}  // namespace gazemap::ui
