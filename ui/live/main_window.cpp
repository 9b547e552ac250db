#include "ui/live/main_window.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDragEnterEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QShortcut>
#include <QStatusBar>

#include "core/dataset/table.h"
#include "ui/calibration/profile_controls.h"
#include "ui/common/gaze_canvas.h"
#include "ui/common/prompts.h"
#include "ui/common/theme.h"
#include "ui/live/first_run_guide.h"
#include "ui/live/no_source_view.h"
#include "ui/live/research_menu.h"
#include "ui/live/source_picker.h"
#include "ui/live/status_panel.h"
#include "ui/models/model_picker.h"
#include "ui/outputs/overlay_menu.h"
#include "ui/outputs/record_menu.h"
#include "ui/outputs/stream_menu.h"
#include "ui/replay/replay_window.h"

namespace gazemap::ui {
namespace {

constexpr int kMargin = 14;
constexpr int kMessageMs = 8000;
constexpr std::chrono::milliseconds kStaleAfter{600};

}  // namespace

MainWindow::MainWindow(const WindowOptions& options)
    : session_(options.tracker, options.factory),
      setup_(*this, options),
      canvas_(new GazeCanvas),
      no_source_(new NoSourceView),
      stage_(new QStackedWidget),
      status_(new StatusPanel),
      guide_(new FirstRunGuide(session_)),
      sources_(new SourcePicker(session_)),
      profiles_(new ProfileControls(session_, setup_, options)),
      toolbar_(make_toolbar()),
      record_menu_(new RecordMenu(*this, session_)),
      stream_menu_(std::make_unique<StreamMenu>(*this, session_, setup_)),
      research_menu_(std::make_unique<ResearchMenu>(*this, session_, setup_)) {
  Theme::apply_remembered();
  setWindowTitle("gazemap");
  setWindowIcon(QIcon(text_of(data_file("resources/icon.svg"))));
  setAcceptDrops(true);
  make_layout();
  make_menus();
  connect_parts();
  session_.open(options.source);
  start_outputs(options);
}

MainWindow::~MainWindow() = default;

void MainWindow::make_layout() {
  stage_->addWidget(canvas_);
  stage_->addWidget(no_source_);
  setCentralWidget(new QWidget);
  auto* layout = new QGridLayout(centralWidget());
  layout->addWidget(toolbar_, 0, 0, 1, 2);
  layout->addWidget(guide_, 1, 0, 1, 2);
  layout->addWidget(stage_, 2, 0);
  layout->addWidget(status_, 2, 1);
  layout->setRowStretch(2, 1);
  statusBar()->setSizeGripEnabled(false);
  if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
    resize(QSize(1360, 742).boundedTo(screen()->availableSize()));
}

void MainWindow::connect_parts() {
  const auto say = [this](const QString& text) { statusBar()->showMessage(text, kMessageMs); };
  connect(&session_, &Session::opened, this, &MainWindow::show_source);
  connect(&session_, &Session::sampled, this, &MainWindow::show_sample);
  connect(&session_, &Session::source_failed, this, &MainWindow::show_failure);
  connect(&session_, &Session::profile_changed, this,
          [this] { canvas_->set_screen(session_.profile().rig.screen_px); });
  connect(&session_, &Session::model_failed, this,
          [this](const QString& cause) { tell(this, "Cannot open the model", cause); });
  const auto show_model = [this] {
    status_->show_model(session_.model().model.graph.flops(), session_.model().device);
  };
  connect(&session_, &Session::model_changed, this, show_model);
  show_model();
  connect(canvas_, &GazeCanvas::painted, status_, &StatusPanel::add_latency);
  connect(canvas_, &GazeCanvas::clicked, profiles_, &ProfileControls::take_click);
  connect(profiles_, &ProfileControls::message, this, say);
  connect(no_source_, &NoSourceView::video_wanted, sources_, &SourcePicker::choose_file);
  connect(no_source_, &NoSourceView::demo_wanted, this, [this] { session_.open(Source::demo()); });
  connect(record_menu_, &RecordMenu::message, this, say);
  connect(record_menu_, &RecordMenu::stimulus_changed, canvas_, &GazeCanvas::set_stimulus);
  connect(record_menu_, &RecordMenu::recording_changed, this, &MainWindow::show_recording);
  connect(overlay_menu_, &OverlayMenu::monitor_wanted, this, [this](QScreen* monitor) { profiles_->cover(*monitor); });
  connect(stream_menu_.get(), &StreamMenu::started, this, [this] { profiles_->cover(setup_.monitor()); });
  connect(stream_menu_.get(), &StreamMenu::calibrated, profiles_, &ProfileControls::note_new_calibration);
  watchdog_.setSingleShot(true);
  connect(&watchdog_, &QTimer::timeout, this, [this] { show_sample(std::nullopt); });
}

void MainWindow::start_outputs(const WindowOptions& options) {
  for (const std::string& target : options.streams) stream_menu_->start(target);
  const RecordingOptions& recording = options.recording;
  record_menu_->set_stimuli(recording.stimuli);
  record_menu_->set_video(recording.video);
  if (recording.seconds_each > 0) record_menu_->set_seconds_each(recording.seconds_each);
  if (recording.folder.empty()) return;
  create_empty_folder(recording.folder);
  // By the first sample, the rig is settled and the camera awake.
  connect(
      &session_, &Session::sampled, this,
      [this, folder = recording.folder] { attempt(this, "Cannot record", [&] { record_menu_->start(folder); }); },
      Qt::SingleShotConnection);
}

QWidget* MainWindow::make_toolbar() {
  auto* toolbar = new QWidget;
  QHBoxLayout* layout =
      picker_row({{"Source", sources_}, {"Model", new ModelPicker(session_)}, {"Profile", profiles_}});
  toolbar->setLayout(layout);
  layout->addWidget(make_button("Full screen", this, [this] { set_full_screen(true); }));
  QPushButton* calibrate = make_button("Calibrate…", this, [this] { profiles_->calibrate_action()->trigger(); });
  calibrate->setProperty("role", "primary");
  calibrate->setToolTip("Needs a live camera");

  connect(profiles_->calibrate_action(), &QAction::enabledChanged, calibrate, &QWidget::setEnabled);
  layout->addWidget(calibrate);
  return toolbar;
}

void MainWindow::make_menus() {
  QMenu* file = menuBar()->addMenu("&File");
  file->addAction("&Open a video…", QKeySequence::Open, sources_, &SourcePicker::choose_file);
  file->addAction("Use the &camera", this, [this] { session_.open({}); });
  file->addAction("Run the &demo", this, [this] { session_.open(Source::demo()); });
  file->addSeparator();
  file->addAction("&Quit", Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
  calibration_menu_ = menuBar()->addMenu("&Calibration");
  profiles_->fill_menu(*calibration_menu_);
  menuBar()->addMenu(overlay_menu_ = new OverlayMenu(*this));
  menuBar()->addMenu(record_menu_);
  menuBar()->addMenu(stream_menu_.get());
  menuBar()->addMenu(research_menu_.get());
  QMenu* view = menuBar()->addMenu("&View");
  view->addAction("&Full screen", Qt::Key_F11, this, [this] { set_full_screen(!isFullScreen()); });
  QAction* smooth = view->addAction("&Smooth over time", this, [this](bool on) {
    session_.run([on](Tracker& tracker) { tracker.set_smoothing(on); });
  });
  smooth->setCheckable(true);
  smooth->setChecked(true);
  add_theme_menu(*view);
  QMenu* help = menuBar()->addMenu("&Help");
  help->addAction("&First-run guide", QKeySequence::HelpContents, guide_, &FirstRunGuide::reopen);
  help->addAction("&About gazemap", this, [this] {
    QMessageBox::about(this, "About gazemap",
                       "<b>gazemap " + QApplication::applicationVersion() +
                           "</b><p>Webcam gaze tracking with confidence regions: the true point lies inside the 75% "
                           "region three times in four.<p>Camera pictures stay on this computer. MIT licence.");
  });
  // Shortcuts must outlive the menu bar, which full screen hides.
  for (const QMenu* menu : std::initializer_list<QMenu*>{file, calibration_menu_, overlay_menu_, record_menu_, view})
    addActions(menu->actions());
  new QShortcut(Qt::Key_Escape, this, [this] { set_full_screen(false); });
}

void MainWindow::show_source(const Source& source) {
  true_targets_px_.clear();
  if (source.kind == Source::Kind::kDemo) {
    read_table(data_file("resources/demo.csv"), {"x", "y"},
               [&](const TableRow& row) { true_targets_px_.emplace_back(row.number(0), row.number(1)); });
  }
  canvas_->set_caption(source.kind == Source::Kind::kDemo ? "Demo: this face is synthetic, and training never saw it"
                                                          : "");
  stage_->setCurrentWidget(canvas_);
  update_chrome();
  show_sample(std::nullopt);
}

void MainWindow::show_sample(const std::optional<GazeSample>& sample) {
  const bool known = sample && sample->frame.index < std::ssize(true_targets_px_);
  canvas_->show_sample(sample, known ? std::optional(true_targets_px_[sample->frame.index]) : std::nullopt);
  status_->show_sample(sample, session_.profile().rig);
  overlay_menu_->show_gaze(sample ? sample->gaze : std::nullopt);
  if (!sample) return;
  stage_->setCurrentWidget(canvas_);
  watchdog_.start(kStaleAfter);
}

void MainWindow::show_failure(const QString& cause) {
  const QString sentence = cause.left(1).toUpper() + cause.mid(1) + ".";
  if (session_.source().kind == Source::Kind::kCamera) {
    no_source_->explain("No camera", sentence + "\nTracking starts by itself as soon as the camera works.");
  } else {
    no_source_->explain("This file cannot be played", cause);
  }
  stage_->setCurrentWidget(no_source_);
  show_sample(std::nullopt);
}

void MainWindow::show_recording(bool recording) {
  setWindowTitle(recording ? "gazemap – recording" : "gazemap");
  statusBar()->showMessage(recording ? "● Recording. Ctrl+R stops." : "");
  for (QWidget* part :
       std::initializer_list<QWidget*>{toolbar_, calibration_menu_, stream_menu_.get(), research_menu_.get()})
    part->setDisabled(recording);
  if (recording) research_menu_->close_windows();
  overlay_menu_->set_locked(recording);
  profiles_->set_locked(recording);
  // An image is where the recording says it is only in full screen, and a live map would draw the eye.
  canvas_->set_gaze_hidden(recording && record_menu_->has_stimuli());
  if (record_menu_->has_stimuli()) set_full_screen(recording);
}

void MainWindow::set_full_screen(bool on) {
  on ? setup_.show_full_screen(*this) : setWindowState(windowState() & ~Qt::WindowFullScreen);
}

void MainWindow::update_chrome() {
  for (QWidget* chrome : std::initializer_list<QWidget*>{menuBar(), toolbar_, status_, statusBar()})
    chrome->setHidden(isFullScreen());
  guide_->set_allowed(!isFullScreen() && session_.source().kind == Source::Kind::kCamera);
  const int margin = isFullScreen() ? 0 : kMargin;
  centralWidget()->layout()->setContentsMargins(margin, margin, margin, 0);
  centralWidget()->layout()->setSpacing(margin);
}

void MainWindow::changeEvent(QEvent* event) {
  QMainWindow::changeEvent(event);
  if (event->type() != QEvent::WindowStateChange) return;
  update_chrome();
  const bool was_full_screen = dynamic_cast<QWindowStateChangeEvent&>(*event).oldState().testFlag(Qt::WindowFullScreen);
  if (was_full_screen && !isFullScreen() && record_menu_->has_stimuli()) record_menu_->stop();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (!isFullScreen()) QSettings().setValue("geometry", saveGeometry());
  QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  event->setAccepted(event->mimeData()->urls().value(0).isLocalFile());
}

void MainWindow::dropEvent(QDropEvent* event) {
  std::vector<Path> dropped;
  for (const QUrl& url : event->mimeData()->urls()) dropped.emplace_back(url.toLocalFile().toStdU16String());
  if (std::error_code unreadable; std::filesystem::exists(dropped.at(0) / recording_file::kHeader, unreadable)) {
    ReplayWindow::open(dropped, this);
  } else {
    session_.open(Source::at(dropped[0].string()));
  }
}

}  // namespace gazemap::ui
