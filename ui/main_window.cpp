#include "ui/main_window.h"

#include <QActionGroup>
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
#include <QStyleHints>

#include "core/base/table.h"
#include "ui/gaze_canvas.h"
#include "ui/no_source_view.h"
#include "ui/profile_controls.h"
#include "ui/source_picker.h"
#include "ui/status_panel.h"
#include "ui/theme.h"

namespace gazemap::ui {
namespace {

constexpr int kMargin = 14;
constexpr int kMessageMs = 8000;
constexpr std::chrono::milliseconds kStaleAfter{600};

Qt::ColorScheme chosen_scheme() { return static_cast<Qt::ColorScheme>(QSettings().value("theme").toInt()); }

void add_theme_menu(QMenu& parent) {
  QMenu* menu = parent.addMenu("&Theme");
  auto* group = new QActionGroup(menu);
  for (const auto& [name, scheme] : {std::pair{"&System", Qt::ColorScheme::Unknown},
                                     {"&Light", Qt::ColorScheme::Light},
                                     {"&Dark", Qt::ColorScheme::Dark}}) {
    QAction* action = group->addAction(menu->addAction(name, [scheme] {
      QSettings().setValue("theme", static_cast<int>(scheme));
      Theme::apply(scheme);
    }));
    action->setCheckable(true);
    action->setChecked(scheme == chosen_scheme());
  }
  QObject::connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, menu,
                   [] { Theme::apply(chosen_scheme()); });
}

}  // namespace

MainWindow::MainWindow(const WindowOptions& options)
    : session_(options.tracker, options.factory),
      canvas_(new GazeCanvas),
      no_source_(new NoSourceView),
      stage_(new QStackedWidget),
      status_(new StatusPanel),
      sources_(new SourcePicker(session_)),
      profiles_(new ProfileControls(session_, options)),
      toolbar_(make_toolbar(options.tracker.model)) {
  Theme::apply(chosen_scheme());
  setWindowTitle("gazemap");
  setWindowIcon(QIcon(QString::fromStdString(data_file("resources/icon.svg").string())));
  setAcceptDrops(true);
  make_menus();
  stage_->addWidget(canvas_);
  stage_->addWidget(no_source_);
  setCentralWidget(new QWidget);
  auto* layout = new QGridLayout(centralWidget());
  layout->setContentsMargins(kMargin, kMargin, kMargin, 0);
  layout->setSpacing(kMargin);
  layout->addWidget(toolbar_, 0, 0, 1, 2);
  layout->addWidget(stage_, 1, 0);
  layout->addWidget(status_, 1, 1);
  layout->setRowStretch(1, 1);
  statusBar()->setSizeGripEnabled(false);
  if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
    resize(QSize(1360, 742).boundedTo(screen()->availableSize()));

  connect(&session_, &Session::opened, this, &MainWindow::show_source);
  connect(&session_, &Session::sampled, this, &MainWindow::show_sample);
  connect(&session_, &Session::source_failed, this, &MainWindow::show_failure);
  connect(&session_, &Session::profile_changed, this,
          [this] { canvas_->set_screen(session_.profile().rig.screen_px); });
  connect(canvas_, &GazeCanvas::painted, status_, &StatusPanel::add_latency);
  connect(canvas_, &GazeCanvas::clicked, profiles_, &ProfileControls::take_click);
  connect(profiles_, &ProfileControls::message, this,
          [this](const QString& text) { statusBar()->showMessage(text, kMessageMs); });
  connect(no_source_, &NoSourceView::video_wanted, sources_, &SourcePicker::choose_file);
  connect(no_source_, &NoSourceView::demo_wanted, this, [this] { session_.open(Source::demo()); });
  watchdog_.setSingleShot(true);
  connect(&watchdog_, &QTimer::timeout, this, [this] { show_sample(std::nullopt); });
  session_.open(options.source);
}

QWidget* MainWindow::make_toolbar(const std::string& model) {
  auto* models = new QComboBox;
  models->setObjectName("model");
  for (const std::string& name : shipped_models())
    models->addItem(QString::fromStdString(name), QString::fromStdString(name));
  const QString given = QString::fromStdString(model);
  if (models->findData(given) < 0) models->addItem(QString::fromStdString(Path(model).stem().string()), given);
  models->setCurrentIndex(models->findData(given));
  connect(models, &QComboBox::activated, this, [this, models] {
    session_.run([name = models->currentData().toString().toStdString()](
                     Tracker& tracker) { tracker.personal().set_model(name); },
                 this, [this](const QString& error) { statusBar()->showMessage(error, kMessageMs); });
  });

  auto* toolbar = new QWidget;
  auto* layout = new QHBoxLayout(toolbar);
  layout->setContentsMargins({});
  for (const auto& [name, picker] :
       {std::pair<const char*, QComboBox*>{"Source", sources_}, {"Model", models}, {"Profile", profiles_}}) {
    layout->addWidget(make_label(name, "faint"));
    layout->addWidget(picker);
    layout->addSpacing(kMargin);
    picker->setAccessibleName(name);
  }
  layout->addStretch();
  auto* full_screen = new QPushButton("Full screen");
  connect(full_screen, &QPushButton::clicked, this, &QWidget::showFullScreen);
  layout->addWidget(full_screen);
  auto* calibrate = new QPushButton("Calibrate…");
  calibrate->setProperty("role", "primary");
  calibrate->setToolTip("Needs a live camera");
  connect(calibrate, &QPushButton::clicked, profiles_->calibrate_action(), &QAction::trigger);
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
  QMenu* calibration = menuBar()->addMenu("&Calibration");
  profiles_->fill_menu(*calibration);
  QMenu* view = menuBar()->addMenu("&View");
  view->addAction("&Full screen", Qt::Key_F11, this, [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
  QAction* smooth = view->addAction("&Smooth over time", this, [this](bool on) {
    session_.run([on](Tracker& tracker) { tracker.set_smoothing(on); });
  });
  smooth->setCheckable(true);
  smooth->setChecked(true);
  add_theme_menu(*view);
  menuBar()->addMenu("&Help")->addAction("&About gazemap", this, [this] {
    QMessageBox::about(this, "About gazemap",
                       "<b>gazemap " + QApplication::applicationVersion() +
                           "</b><p>Webcam gaze tracking with confidence regions: the true point lies inside the 75% "
                           "region three times in four.<p>Camera pictures stay on this computer. MIT licence.");
  });
  // Shortcuts must outlive the menu bar, which full screen hides.
  for (const QMenu* menu : {file, calibration, view}) addActions(menu->actions());
  new QShortcut(Qt::Key_Escape, this, [this] { setWindowState(windowState() & ~Qt::WindowFullScreen); });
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
  show_sample(std::nullopt);
}

void MainWindow::show_sample(const std::optional<GazeSample>& sample) {
  const bool known = sample && sample->frame.index < std::ssize(true_targets_px_);
  canvas_->show_sample(sample, known ? std::optional(true_targets_px_[sample->frame.index]) : std::nullopt);
  status_->show_sample(sample, session_.profile().rig);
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

void MainWindow::changeEvent(QEvent* event) {
  QMainWindow::changeEvent(event);
  if (event->type() != QEvent::WindowStateChange) return;
  for (QWidget* chrome : std::initializer_list<QWidget*>{menuBar(), toolbar_, status_, statusBar()})
    chrome->setHidden(isFullScreen());
  const int margin = isFullScreen() ? 0 : kMargin;
  centralWidget()->layout()->setContentsMargins(margin, margin, margin, 0);
  centralWidget()->layout()->setSpacing(margin);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (!isFullScreen()) QSettings().setValue("geometry", saveGeometry());
  QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  event->setAccepted(event->mimeData()->urls().value(0).isLocalFile());
}

void MainWindow::dropEvent(QDropEvent* event) {
  session_.open(Source::at(event->mimeData()->urls().value(0).toLocalFile().toStdString()));
}

}  // namespace gazemap::ui
