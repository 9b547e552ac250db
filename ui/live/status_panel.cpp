#include "ui/live/status_panel.h"

#include <QGridLayout>
#include <numeric>

#include "core/gaze/advice.h"
#include "ui/common/gaze_state.h"
#include "ui/common/theme.h"

namespace gazemap::ui {

StatusPanel::StatusPanel()
    : preview_(new CameraPreview), state_(make_label("", "title")), advice_(make_label("", "faint")) {
  setProperty("role", "card");
  setFixedWidth(preview_->width() + 30);
  state_->setObjectName("state");
  advice_->setObjectName("advice");
  advice_->setFixedHeight(2 * fontMetrics().lineSpacing() + 4);
  advice_->setAlignment(Qt::AlignTop);
  auto* figures = new QGridLayout;
  figures->setVerticalSpacing(2);
  int place = 0;
  const auto add_figure = [&](const QString& heading, const char* name) {
    QLabel* value = make_label("–");
    value->setObjectName(name);
    value->setStyleSheet("font-size: 16px");
    value->setContentsMargins(0, 0, 0, 10);
    value->setIndent(0);
    figures->addWidget(make_label(heading, "heading"), place / 2 * 2, place % 2);
    figures->addWidget(value, place / 2 * 2 + 1, place % 2);
    figures->setColumnStretch(place++ % 2, 1);
    return value;
  };
  rate_ = add_figure("FRAME RATE", "rate");
  latency_ = add_figure("LATENCY", "latency");
  distance_ = add_figure("DISTANCE", "distance");
  area_ = add_figure("75% REGION", "area");
  flops_ = add_figure("MODEL", "flops");
  device_ = add_figure("RUNS ON", "device");
  latency_->setToolTip("From a frame's arrival to its painted map");

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(14, 14, 14, 14);
  layout->addWidget(preview_);
  layout->addSpacing(6);
  layout->addWidget(state_);
  layout->addWidget(advice_);
  layout->addLayout(figures);
  layout->addStretch();
  layout->addWidget(make_label("READING THE MAP", "heading"));
  layout->addWidget(
      make_label("The canvas stands for the whole screen. The true point is inside the solid line 3 times in 4, and "
                 "inside the dashed line 19 times in 20.",
                 "faint"));
  // Figures that change with every frame cannot be read.
  connect(&refresh_, &QTimer::timeout, this, &StatusPanel::refresh_figures);
  refresh_.start(500);
}

void StatusPanel::show_sample(const std::optional<GazeSample>& sample, const Rig& rig) {
  sample_ = sample;
  rig_ = rig;
  preview_->show_sample(sample, rig.mirrored);
  state_->setText(GazeState::of(sample).title);
  if (sample) arrivals_.push_back(sample->frame.arrived);
}

void StatusPanel::show_model(std::int64_t flops, Device device) {
  flops_->setText(QString("%1M FLOPS").arg(std::lround(static_cast<double>(flops) / 1e6)));
  device_->setText(device == Device::kCuda ? "GPU (CUDA)" : "CPU");
}

void StatusPanel::add_latency(double latency_ms) { latencies_ms_.push_back(latency_ms); }

void StatusPanel::refresh_figures() {
  const auto show = [](QLabel* label, std::optional<double> value, const char* unit) {
    label->setText(value ? QString("%1 %2").arg(std::lround(*value)).arg(unit) : "–");
  };
  std::erase_if(arrivals_, [](Clock::time_point arrival) { return Clock::now() - arrival > std::chrono::seconds(1); });
  std::optional<double> rate_hz;
  std::optional<double> latency_ms;
  std::optional<double> distance_cm;
  std::optional<double> area_cm2;
  if (arrivals_.size() > 1) {
    rate_hz = static_cast<double>(arrivals_.size() - 1) /
              std::chrono::duration<double>(arrivals_.back() - arrivals_.front()).count();
  }
  if (!latencies_ms_.empty())
    latency_ms = std::reduce(latencies_ms_.begin(), latencies_ms_.end()) / static_cast<double>(latencies_ms_.size());
  latencies_ms_.clear();
  if (sample_ && sample_->face) distance_cm = cv::norm(sample_->face->eyes_in_camera_mm()) / 10;
  if (sample_ && sample_->gaze)
    area_cm2 = sample_->gaze->region_75.area_px2() * rig_.screen_mm.area() / rig_.screen_px.area() / 100;
  show(rate_, rate_hz, "fps");
  show(latency_, latency_ms, "ms");
  show(distance_, distance_cm, "cm");
  show(area_, area_cm2, "cm²");
  advice_->setText(sample_ ? QString::fromUtf8(advice_for(*sample_)) : "");
}

}  // namespace gazemap::ui
