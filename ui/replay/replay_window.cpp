#include "ui/replay/replay_window.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QMenuBar>
#include <QShortcut>
#include <QStandardPaths>
#include <QStatusBar>
#include <QTime>

#include "core/base/error.h"
#include "core/recording/exports.h"
#include "ui/common/prompts.h"
#include "ui/replay/study_painter.h"

namespace gazemap::ui {
namespace {

enum Mode : std::uint8_t { kReplay, kHeatMap, kScanPath };

}  // namespace

Path recordings_folder() {
  return Path(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation).toStdU16String()) / "gazemap";
}

Path choose_recording(QWidget* parent) {
  return QFileDialog::getExistingDirectory(parent, "Choose a recording's folder", text_of(recordings_folder()))
      .toStdU16String();
}

ReplayWindow* ReplayWindow::open(std::vector<Path> folders, QWidget* parent) {
  auto* window = new ReplayWindow(parent);
  window->load(std::move(folders));
  window->show();
  return window;
}

ReplayWindow::ReplayWindow(QWidget* parent)
    : QMainWindow(parent),
      view_(new ReplayView),
      timeline_(new Timeline),
      areas_(new AreaTable),
      mode_(new QComboBox),
      entries_(new QComboBox),
      stimuli_(new QComboBox),
      play_(new QPushButton("Play")),
      clock_(make_label("")) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle("gazemap recordings");
  mode_->addItems({"Replay", "Heat map", "Scan path"});
  play_->setCheckable(true);
  make_layout();
  make_menu();
  resize(QSize(1360, 760).boundedTo(screen()->availableSize()));
  for (QComboBox* picker : {mode_, stimuli_}) connect(picker, &QComboBox::activated, this, &ReplayWindow::refresh);
  connect(entries_, &QComboBox::activated, this, [this](int index) {
    shown_stimulus_.reset();
    timeline_->set_recording(study_->entries().at(index));
    refresh();
  });
  connect(timeline_, &Timeline::valueChanged, this, &ReplayWindow::show_moment);
  connect(play_, &QPushButton::toggled, this, &ReplayWindow::play);
  connect(view_, &ReplayView::area_drawn, areas_, &AreaTable::add);
  connect(areas_, &AreaTable::areas_changed, this, [this] { view_->set_areas(areas_->areas()); });
  connect(&ticker_, &QTimer::timeout, this, [this] {
    timeline_->setValue(timeline_->value() + static_cast<int>(since_tick_.restart()));
    if (timeline_->value() == timeline_->maximum()) play_->setChecked(false);
  });
  new QShortcut(Qt::Key_Space, timeline_, [this] { play_->click(); }, Qt::WidgetShortcut);
}

void ReplayWindow::make_layout() {
  auto* add = new QPushButton("&Add an area");
  auto* remove = new QPushButton("&Remove");
  connect(add, &QPushButton::clicked, this, [this] {
    areas_->add(cv::Rect({}, study_->screen_px() / 2));
    areas_->setFocus();
  });
  connect(remove, &QPushButton::clicked, areas_, &AreaTable::remove_current);
  auto* transport = new QHBoxLayout;
  play_->setFixedWidth(80);
  clock_->setFixedWidth(fontMetrics().horizontalAdvance("00:00:00.0"));
  transport->addWidget(play_);
  transport->addWidget(timeline_, 1);
  transport->addWidget(clock_);
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(add);
  buttons->addWidget(remove);
  auto* side = new QVBoxLayout;
  areas_->setFixedWidth(380);
  side->addWidget(areas_);
  QLabel* hint = make_label(
      "Drag on the picture to draw an area. Dwell is time weighted by the probability of looking there, summed over "
      "all the recordings of this image.",
      "faint");
  hint->setFixedWidth(380);
  side->addWidget(hint);

  setCentralWidget(new QWidget);
  auto* grid = new QGridLayout(centralWidget());
  grid->setContentsMargins(14, 14, 14, 0);
  grid->setSpacing(14);
  grid->addLayout(picker_row({{"View", mode_}, {"Recording", entries_}, {"Image", stimuli_}}), 0, 0, 1, 2);
  grid->addWidget(view_, 1, 0);
  grid->addLayout(side, 1, 1);
  grid->addLayout(transport, 2, 0);
  grid->addLayout(buttons, 2, 1);
  grid->setColumnStretch(0, 1);
  grid->setRowStretch(1, 1);
  statusBar()->setSizeGripEnabled(false);
}

void ReplayWindow::make_menu() {
  QMenu* file = menuBar()->addMenu("&File");
  file->addAction("&Add a recording…", QKeySequence::Open, this, [this] {
    std::vector<Path> folders;
    for (const Study::Entry& entry : study_->entries()) folders.push_back(entry.recording.folder);
    if (!folders.emplace_back(choose_recording(this)).empty()) load(folders);
  });
  file->addSeparator();
  const auto add_saver = [&](const QString& label, const QString& suggestion,
                             const std::function<void(const Path&)>& save) {
    file->addAction(label, this, [=, this] {
      const QString chosen = QFileDialog::getSaveFileName(this, "Save", suggestion);
      if (!chosen.isEmpty() && attempt(this, "Cannot save", [&] { save(chosen.toStdU16String()); }))
        statusBar()->showMessage("Saved " + chosen);
    });
  };
  add_saver("Save the &heat map…", "heat-map.png",
            [this](const Path& to) { save_picture(study_picture(*study_, stimulus(), StudyView::kHeatMap), to); });
  add_saver("Save the scan &path…", "scan-path.png",
            [this](const Path& to) { save_picture(study_picture(*study_, stimulus(), StudyView::kScanPath), to); });
  add_saver("Save &dwell times…", "dwell.csv",
            [this](const Path& to) { write_file(to, study_->dwell_csv(study_->stimuli(), areas_->areas())); });
  file->addSeparator();
  add_saver("Export &samples…", "samples.csv", [this](const Path& to) { write_file(to, samples_csv(recordings())); });
  add_saver("Export &fixations and blinks…", "events.csv",
            [this](const Path& to) { write_file(to, events_csv(recordings())); });
  add_saver("Export a &BIDS dataset…", "bids", [this](const Path& to) { write_bids(recordings(), {}, to); });
  file->addSeparator();
  file->addAction("&Close", QKeySequence::Close, this, &QWidget::close);
}

std::vector<Recording> ReplayWindow::recordings() const {
  std::vector<Recording> list;
  for (const Study::Entry& entry : study_->entries()) list.push_back(entry.recording);
  return list;
}

void ReplayWindow::load(std::vector<Path> folders) {
  play_->setChecked(false);
  for (QWidget* part : std::initializer_list<QWidget*>{centralWidget(), menuBar()}) part->setEnabled(false);
  loader_ = std::jthread([this, folders = std::move(folders)](const std::stop_token& stop) {
    const auto post = [this](const auto& job) { QMetaObject::invokeMethod(this, job, Qt::QueuedConnection); };
    const auto progress = [&](int done, int total) {
      if (stop.stop_requested()) throw Error("closed");
      if (done % 2000 == 0)
        post([=, this] { statusBar()->showMessage(QString("Reading… %1%").arg(100.0 * done / total, 0, 'f', 0)); });
    };
    try {
      post([this, study = std::make_shared<const Study>(folders, progress)] { take_study(study); });
    } catch (const std::exception& error) {
      post([this, cause = QString::fromUtf8(error.what())] {
        if (study_) take_study(study_);
        tell(this, "Cannot open the recording", cause);
      });
    }
  });
}

void ReplayWindow::take_study(std::shared_ptr<const Study> study) {
  entries_->clear();
  stimuli_->clear();
  for (const Study::Entry& entry : study->entries()) entries_->addItem(QString::fromStdString(entry.recording.name()));
  for (const std::string& name : study->stimuli())
    stimuli_->addItem(name.empty() ? "No image" : QString::fromStdString(name), QString::fromStdString(name));
  study_ = std::move(study);
  shown_stimulus_.reset();
  for (QWidget* part : std::initializer_list<QWidget*>{centralWidget(), menuBar()}) part->setEnabled(true);
  statusBar()->clearMessage();
  timeline_->set_recording(study_->entries().front());
  timeline_->setFocus();
  refresh();
}

void ReplayWindow::play(bool on) {
  play_->setText(on ? "Pause" : "Play");
  if (on && timeline_->value() == timeline_->maximum()) timeline_->setValue(0);
  since_tick_.start();
  on ? ticker_.start(30) : ticker_.stop();
}

void ReplayWindow::refresh() {
  const bool replay = mode_->currentIndex() == kReplay;
  if (!replay) play_->setChecked(false);
  for (QWidget* control : std::initializer_list<QWidget*>{play_, timeline_, entries_}) control->setEnabled(replay);
  stimuli_->setEnabled(!replay);
  shown_stimulus_.reset();
  areas_->set_attention(study_->attention(stimulus()));
  const StudyView view = mode_->currentIndex() == kHeatMap ? StudyView::kHeatMap : StudyView::kScanPath;
  if (replay) {
    show_moment();
  } else {
    attempt(this, "Cannot show that", [&] {
      view_->show_scene({.screen_px = study_->screen_px(), .background = study_picture(*study_, stimulus(), view)});
    });
  }
}

void ReplayWindow::show_moment() {
  if (!study_ || mode_->currentIndex() != kReplay) return;
  const Recording& recording = study_->entries().at(entries_->currentIndex()).recording;
  const double time_s = timeline_->value() / 1000.0;
  const RecordedSample& sample = recording.samples[recording.sample_at(time_s)];
  clock_->setText(QTime(0, 0).addMSecs(timeline_->value()).toString("H:mm:ss.zzz").chopped(2));
  ReplayView::Scene scene{.screen_px = study_->screen_px()};
  try {
    if (const std::string name = recording.stimulus_name(sample); std::exchange(shown_stimulus_, name) != name) {
      stimuli_->setCurrentIndex(stimuli_->findData(QString::fromStdString(name)));
      areas_->set_attention(study_->attention(name));
      stimulus_image_ = QImage();
      stimulus_image_ = to_image(recording.stimulus_image(name));
    }
    scene.background = stimulus_image_;
    const bool in_gap = time_s - sample.point.time_s > 0.5;
    const auto map = recording.map(sample);
    if (!in_gap) scene.video = to_image(recording.video_frame(sample));
    if (!in_gap && map) scene.gaze = GazeEstimate::of(*map);
    if (!scene.gaze) scene.note = sample.point.status == Status::kBlink && !in_gap ? "Eyes closed" : "No face";
  } catch (const Error& error) {
    scene.note = QString::fromUtf8(error.what());
  }
  view_->show_scene(std::move(scene));
}

}  // namespace gazemap::ui
