#include "ui/calibration/target_run.h"

#include "ui/common/gaze_painter.h"

namespace gazemap::ui {

TargetView::TargetView() {
  setCursor(Qt::BlankCursor);
  connect(&animation_, &QTimer::timeout, this, [this] {
    const QPoint centre = ScreenFrame(screen_px_, rect()).map(target_px_.value_or(cv::Point2d())).toPoint();
    update(QRect(centre, centre).adjusted(-40, -40, 40, 40));
    if (Clock::now() - shown_ > TargetSequence::kSettle) animation_.stop();
  });
}

void TargetView::show_target(std::optional<cv::Point2d> target_px, cv::Size screen_px) {
  target_px_ = target_px;
  screen_px_ = screen_px;
  shown_ = Clock::now();
  animation_.start(25);
  update();
  if (target_px) emit target_shown(*target_px);
}

void TargetView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), Theme::dark().canvas);
  if (!target_px_) return;
  painter.setRenderHint(QPainter::Antialiasing);
  const double settled = std::min(1.0, (Clock::now() - shown_) / TargetSequence::kSettle);
  paint_target(painter, ScreenFrame(screen_px_, rect()).map(*target_px_), std::lerp(32, 8, settled),
               Theme::dark().text);
}

TargetRun::TargetRun() { connect(&timer_, &QTimer::timeout, this, &TargetRun::tick); }

void TargetRun::start(int count, cv::Size screen_px) {
  screen_px_ = screen_px;
  show_target(sequence_.emplace(calibration_targets(count, screen_px)).targets_px().front(), screen_px);
  timer_.start(20);
}

void TargetRun::tick() {
  if (!sequence_ || !sequence_->advance()) return;
  if (!sequence_->finished()) {
    show_target(sequence_->targets_px()[sequence_->index()], screen_px_);
    return;
  }
  const std::vector<TargetLook> looks = sequence_->looks();
  sequence_.reset();
  show_target(std::nullopt, screen_px_);
  emit finished(looks);
}

void TargetRun::add_sample(const GazeSample& sample) {
  if (sequence_) sequence_->add_sample(sample);
}

void TargetRun::hideEvent(QHideEvent* /*event*/) { timer_.stop(); }

}  // namespace gazemap::ui
