#include "ui/target_run.h"

#include <random>

#include "ui/gaze_painter.h"

namespace gazemap::ui {

std::vector<cv::Point2d> calibration_targets(int count, cv::Size screen_px) {
  constexpr double kMargin = 0.06;
  const int side = count == 16 ? 4 : 3;
  const cv::Point2d centre(screen_px.width / 2.0, screen_px.height / 2.0);
  if (count == 1) return {centre};
  std::vector<cv::Point2d> targets;
  const auto place = [&](int step, int length_px) {
    return length_px * std::lerp(kMargin, 1 - kMargin, step / (side - 1.0));
  };
  for (int i = 0; i < side * side; i += count == 5 ? 2 : 1) {
    targets.emplace_back(place(i % side, screen_px.width), place(i / side, screen_px.height));
  }
  std::ranges::shuffle(targets, std::mt19937(count));
  // The first is near the middle, where the user is looking already.
  std::ranges::iter_swap(targets.begin(),
                         std::ranges::min_element(targets, {}, [&](cv::Point2d p) { return cv::norm(p - centre); }));
  return targets;
}

TargetRun::TargetRun() {
  setCursor(Qt::BlankCursor);
  connect(&timer_, &QTimer::timeout, this, &TargetRun::tick);
}

void TargetRun::start(std::vector<cv::Point2d> targets_px, cv::Size screen_px) {
  targets_px_ = std::move(targets_px);
  screen_px_ = screen_px;
  looks_.clear();
  show_target(0);
  timer_.start(25);
}

void TargetRun::show_target(size_t index) {
  index_ = index;
  shown_ = Clock::now();
  next_picture_ = shown_ + kSettle;
  update();
  emit target_shown(targets_px_[index]);
}

void TargetRun::tick() {
  if (Clock::now() - shown_ < kPerTarget) {
    const QPoint centre = ScreenFrame(screen_px_, rect()).map(targets_px_[index_]).toPoint();
    update(QRect(centre, centre).adjusted(-40, -40, 40, 40));
  } else if (index_ + 1 < targets_px_.size()) {
    show_target(index_ + 1);
  } else {
    timer_.stop();
    emit finished(looks_);
  }
}

void TargetRun::add_sample(const GazeSample& sample) {
  constexpr std::chrono::milliseconds kBetweenPictures{150};
  if (!timer_.isActive() || !sample.face || !sample.gaze || sample.frame.arrived < next_picture_) return;
  next_picture_ = sample.frame.arrived + kBetweenPictures;
  Face face = *sample.face;
  face.image = face.image.trimmed();
  looks_.push_back({face, targets_px_[index_]});
}

void TargetRun::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), Theme::dark().canvas);  // A bright screen would glare in glasses.
  if (!timer_.isActive()) return;
  painter.setRenderHint(QPainter::Antialiasing);
  const double settled = std::min(1.0, std::chrono::duration<double>(Clock::now() - shown_) / kSettle);
  paint_target(painter, ScreenFrame(screen_px_, rect()).map(targets_px_[index_]), std::lerp(32, 8, settled),
               Theme::dark().text);
}

void TargetRun::hideEvent(QHideEvent* /*event*/) { timer_.stop(); }

}  // namespace gazemap::ui
