#include "ui/datasets/collection_window.h"

#include <QShortcut>

#include "ui/common/prompts.h"
#include "ui/common/screen_frame.h"

namespace gazemap::ui {
namespace {

QWidget* centred(QWidget* card) {
  auto* page = new QWidget;
  page->setFocusProxy(card);
  (new QVBoxLayout(page))->addWidget(card, 0, Qt::AlignCenter);
  return page;
}

}  // namespace

CollectionWindow::CollectionWindow(Session& session, Path dataset, Protocol protocol, const std::string& id,
                                   QWidget* parent)
    : QWidget(parent, Qt::Window),
      session_(session),
      dataset_(std::move(dataset)),
      protocol_(std::move(protocol)),
      pages_(new QStackedLayout(this)),
      canvas_(new ClickCanvas) {
  setWindowTitle("gazemap collection");
  auto* consent = new ConsentPage(dataset_, protocol_, id);
  pages_->addWidget(centred(consent));
  pages_->addWidget(canvas_);
  consent->setFocus();
  connect(consent, &ConsentPage::agreed, this,
          [this](const QString& typed) { attempt(this, "Cannot start", [&] { begin(typed); }); });
  connect(consent, &ConsentPage::left, this, &QWidget::close);
  new QShortcut(Qt::Key_Escape, this,
                [this] { sitting_ && sitting_->collector.is_running() ? pause() : void(close()); });
}

CollectionWindow::~CollectionWindow() {
  delete break_;  // It reads the sitting, so it must go first.
}

void CollectionWindow::begin(const QString& id) {
  Rig rig = session_.profile().rig;
  if (protocol_.whole_monitor) rig = widened_to_monitor(rig, screen()->size() * screen()->devicePixelRatio());
  // NOLINTNEXTLINE(modernize-make-unique): a Collector cannot be moved.
  sitting_.reset(new Sitting{Collector(dataset_, participant_id(dataset_, id.toStdString()), protocol_, rig),
                             PostureGuide(protocol_)});
  break_ = new BreakPage(sitting_->collector, sitting_->guide);
  pages_->addWidget(centred(break_));
  connect(break_, &BreakPage::started, this, &CollectionWindow::start);
  connect(break_, &BreakPage::undone, this, &CollectionWindow::undo);
  connect(break_, &BreakPage::left, this, &QWidget::close);
  connect(canvas_, &ClickCanvas::clicked, this,
          [this](cv::Point2d point_px, Clock::time_point when) { note(sitting_->collector.click(point_px, when)); });
  connect(&session_, &Session::sampled, this, &CollectionWindow::take);
  connect(&session_, &Session::source_failed, this, [this](const QString& cause) { pause("No camera: " + cause); });
  connect(&watchdog_, &QTimer::timeout, this, [this] { pause("The camera sends no pictures"); });
  watchdog_.setSingleShot(true);
  new QShortcut(Qt::Key_Space, this, [this] { sitting_->collector.is_running() ? pause() : start(); });
  new QShortcut(Qt::Key_Backspace, this, [this] { undo(); });
  pause("Waiting for the camera…");
}

void CollectionWindow::start() {
  if (!sitting_->guide.distance_cm()) return;
  if (!isFullScreen()) showFullScreen();
  sitting_->guide.anchor();
  sitting_->collector.resume(Clock::now());
  remark_.clear();
  refresh();
}

void CollectionWindow::pause(const QString& trouble) {
  sitting_->collector.pause();
  refresh();
  if (trouble.isEmpty()) return;
  sitting_->guide.see(std::nullopt);
  break_->show_sample(std::nullopt, trouble);
}

void CollectionWindow::undo() {
  attempt(this, "Cannot take it back", [&] {
    remark_ = sitting_->collector.undo() ? "Taken back: click it again" : "There is nothing to take back";
  });
  refresh();
}

void CollectionWindow::take(const GazeSample& sample) {
  watchdog_.start(std::chrono::seconds(3));
  sitting_->guide.see(sample.face);
  if (!attempt(this, "That click was not saved; all before it are safe",
               [&] { note(sitting_->collector.see(sample)); }))
    pause();
  break_->show_sample(sample);
}

void CollectionWindow::note(std::optional<Collector::Verdict> verdict) {
  constexpr std::array kRemarks{"", "Missed: click the point itself", "You blinked: click again",
                                "Your face was lost: click again"};
  if (verdict) remark_ = kRemarks.at(static_cast<size_t>(*verdict));
  if (verdict || sitting_->collector.is_running()) refresh();
}

void CollectionWindow::refresh() {
  auto& [collector, guide] = *sitting_;
  if (collector.is_running()) {
    const QString advice = QString::fromStdString(guide.advice());
    canvas_->show_scene({collector.rig().screen_px, collector.target_px(), remark_.isEmpty() ? advice : remark_,
                         collector.place().elapsed_s / collector.recording().seconds});
    pages_->setCurrentWidget(canvas_);
    return;
  }
  guide.follow(collector.recording());
  break_->refresh();
  pages_->setCurrentWidget(break_->parentWidget());
}

void CollectionWindow::changeEvent(QEvent* event) {
  QWidget::changeEvent(event);
  // A target is where its label says only while the window fills the monitor.
  if (event->type() == QEvent::WindowStateChange && !isFullScreen() && sitting_) pause();
}

}  // namespace gazemap::ui
