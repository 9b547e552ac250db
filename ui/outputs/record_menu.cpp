#include "ui/outputs/record_menu.h"

#include <QDateTime>
#include <QFileDialog>
#include <QInputDialog>
#include <QSettings>

#include "core/imaging/image_codec.h"
#include "ui/common/gaze_painter.h"
#include "ui/common/prompts.h"
#include "ui/replay/replay_window.h"

namespace gazemap::ui {

RecordMenu::RecordMenu(QWidget& window, Session& session)
    : QMenu("&Record", &window),
      session_(session),
      seconds_each_(QSettings().value("seconds_per_image").toDouble()),
      record_(addAction("", Qt::CTRL | Qt::Key_R, this, &RecordMenu::toggle)),
      video_(addAction("Include the camera's &video")) {
  video_->setCheckable(true);
  addSeparator();
  set_up_ = {video_,
             addAction("Show an &image…", this,
                       [this] { choose_stimuli(QFileDialog::getOpenFileName(parentWidget(), "Show an image")); }),
             addAction("Show a &folder of images…", this,
                       [this] {
                         choose_stimuli(QFileDialog::getExistingDirectory(parentWidget(), "Show a folder of images"));
                       }),
             addAction("Seconds per i&mage…", this,
                       [this] {
                         seconds_each_ =
                             QInputDialog::getDouble(parentWidget(), "Seconds per image",
                                                     "While recording (0 waits for a key):", seconds_each_, 0, 3600);
                         QSettings().setValue("seconds_per_image", seconds_each_);
                       }),
             addAction("&Clear the image", this, [this] { set_stimuli({}); })};
  next_ = addAction("&Next image", Qt::Key_Right, this, [this] { step(1); });
  previous_ = addAction("&Previous image", Qt::Key_Left, this, [this] { step(-1); });
  addSeparator();
  replay_last_ =
      addAction("Replay the &last recording", this, [this] { ReplayWindow::open({last_folder_}, parentWidget()); });
  addAction("&Open a recording…", Qt::CTRL | Qt::SHIFT | Qt::Key_O, this, [this] {
    const Path folder = choose_recording(parentWidget());
    if (!folder.empty()) ReplayWindow::open({folder}, parentWidget());
  });
  advance_.setSingleShot(true);
  advance_.setTimerType(Qt::PreciseTimer);
  connect(&advance_, &QTimer::timeout, this, [this] { step(1); });
  connect(&session, &Session::opened, this, &RecordMenu::stop);
  connect(&session, &Session::sink_failed, this, [this](const SampleSink* sink, const QString& cause) {
    if (sink == recorder_.get()) stop();
    tell(parentWidget(), "Output stopped", cause);
  });
  update_actions();
}

void RecordMenu::update_actions() {
  record_->setText(is_recording() ? "Stop &recording" : "Start &recording");
  for (QAction* action : set_up_) action->setDisabled(is_recording());
  for (QAction* action : {next_, previous_}) action->setEnabled(has_stimuli());
  replay_last_->setEnabled(!is_recording() && !last_folder_.empty());
}

void RecordMenu::choose_stimuli(const QString& path) {
  if (!path.isEmpty())
    attempt(parentWidget(), "Cannot show that", [&] { set_stimuli(find_stimuli(path.toStdU16String())); });
}

void RecordMenu::set_stimuli(std::vector<Path> stimuli) {
  stimuli_ = std::move(stimuli);
  update_actions();
  show_stimulus(0);
}

void RecordMenu::show_stimulus(int number) {
  emit stimulus_changed(has_stimuli() ? to_image(read_image(stimuli_.at(number))) : QImage());
  showing_ = number;
  if (!recorder_ || !has_stimuli()) return;
  recorder_->show_stimulus(number);
  if (seconds_each_ > 0) advance_.start(cvRound(1000 * seconds_each_));
}

void RecordMenu::step(int by) {
  const int number = std::max(0, showing_ + by);
  if (number >= std::ssize(stimuli_) || !attempt(parentWidget(), "Cannot show that", [&] { show_stimulus(number); }))
    stop();
}

void RecordMenu::toggle() {
  if (is_recording()) {
    stop();
    return;
  }
  const Path name = QDateTime::currentDateTime().toString("yyyy-MM-dd HH.mm.ss").toStdString();
  attempt(parentWidget(), "Cannot record", [&] { start(recordings_folder() / name); });
}

void RecordMenu::start(const Path& folder) {
  show_stimulus(0);
  recorder_ = std::make_shared<Recorder>(
      RecordingOptions{.folder = folder, .video = video_->isChecked(), .stimuli = stimuli_}, session_.profile().rig);
  last_folder_ = folder;
  update_actions();
  emit recording_changed(true);
  show_stimulus(0);
  session_.add_sink(recorder_);
}

void RecordMenu::stop() {
  if (!recorder_) return;
  advance_.stop();
  session_.remove_sink(std::exchange(recorder_, nullptr));
  update_actions();
  emit recording_changed(false);
  emit message("Saved the recording in " + text_of(last_folder_) + ". Record ▸ Replay the last recording shows it.");
}

}  // namespace gazemap::ui
