#include "ui/datasets/coverage_painter.h"

#include "ui/common/gaze_painter.h"

namespace gazemap::ui {
namespace {

void each_click(const Participant& participant, const std::function<void(const Look&)>& visit) {
  int before = -1;
  for (const DatasetSample& sample : participant.samples) {
    if (std::exchange(before, sample.look.click) != sample.look.click && !sample.look.excluded) visit(sample.look);
  }
}

}  // namespace

int count_clicks(const Participant& participant) {
  int count = 0;
  each_click(participant, [&](const Look& /*look*/) { ++count; });
  return count;
}

void paint_coverage(QPainter& painter, const QRectF& area, const Participant& participant, cv::Size screen_px,
                    const Look* marked) {
  const Theme& theme = Theme::current();
  const QRectF screen = ScreenFrame(screen_px, area.adjusted(1, 1, -1, -1)).rect;
  const auto place = [&](const Look& look) {
    return screen.topLeft() + QPointF(look.target_px.x / look.rig.screen_px.width * screen.width(),
                                      look.target_px.y / look.rig.screen_px.height * screen.height());
  };
  painter.setPen(theme.line);
  painter.setBrush(theme.canvas);
  painter.drawRect(screen);
  const double radius = std::clamp(40 / std::sqrt(count_clicks(participant) + 1), 1.0, 3.5);
  QColor colour = theme.accent;
  colour.setAlpha(170);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  each_click(participant, [&](const Look& look) { painter.drawEllipse(place(look), radius, radius); });
  if (marked != nullptr) paint_target(painter, place(*marked), 8, kTrueTargetColour);
}

}  // namespace gazemap::ui
