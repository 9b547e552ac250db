#include "ui/replay/study_painter.h"

namespace gazemap::ui {
namespace {

// Okabe and Ito's colours, which stay apart with colour blindness.
constexpr std::array<QRgb, 7> kColours{0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0xcc79a7, 0xd55e00, 0x0072b2};

void paint_scan_path(QPainter& painter, const ScreenFrame& frame, const std::vector<GazeEvent>& fixations,
                     QColor colour) {
  constexpr std::ptrdiff_t kMostNumbered = 200;  // Beyond that, numbers only hide each other.
  const bool crowded = std::ssize(fixations) > kMostNumbered;
  painter.setPen(QPen(colour, crowded ? 0 : 2.5));
  for (size_t i = 1; i < fixations.size(); ++i)
    painter.drawLine(frame.map(fixations[i - 1].px), frame.map(fixations[i].px));
  colour.setAlpha(crowded ? 110 : 225);
  painter.setBrush(colour);
  painter.setPen(crowded ? QPen(Qt::NoPen) : QPen(Qt::black, 1.5));
  for (size_t i = 0; i < fixations.size(); ++i) {
    // The area grows with the duration.
    const double radius = std::clamp(30 * std::sqrt(fixations[i].end_s - fixations[i].start_s), 13.0, 60.0);
    const QRectF disc(frame.map(fixations[i].px) - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
    painter.drawEllipse(disc);
    if (!crowded) painter.drawText(disc, Qt::AlignCenter, QString::number(i + 1));
  }
}

}  // namespace

QImage study_picture(const Study& study, const std::string& stimulus, StudyView view) {
  QImage picture(study.screen_px().width, study.screen_px().height, QImage::Format_RGB32);
  picture.fill(Theme::dark().canvas);
  QPainter painter(&picture);
  const ScreenFrame frame(study.screen_px(), picture.rect());
  paint_stimulus(painter, frame, to_image(study.stimulus_image(stimulus)));
  if (view == StudyView::kHeatMap) {
    painter.fillRect(picture.rect(), QColor(0, 0, 0, 90));  // Else the heat would not show on a white page.
    painter.setOpacity(stimulus.empty() ? 1 : 0.85);
    paint_heat(painter, frame, study.attention(stimulus));
    return picture;
  }
  painter.setRenderHint(QPainter::Antialiasing);
  QFont font = painter.font();
  font.setPixelSize(16);
  painter.setFont(font);
  const auto paths = study.scan_paths(stimulus);
  for (size_t i = 0; i < paths.size(); ++i) paint_scan_path(painter, frame, paths[i], kColours.at(i % kColours.size()));
  for (size_t i = 0; i < paths.size() && paths.size() > 1; ++i) {
    paint_tag(painter, {0, 20 + 30 * static_cast<double>(i)},
              QString::fromStdString(study.entries()[i].recording.name()), kColours.at(i % kColours.size()), Qt::black,
              frame.rect);
  }
  return picture;
}

void paint_areas(QPainter& painter, const ScreenFrame& frame, const std::vector<Area>& areas) {
  const Theme& theme = Theme::dark();
  for (const auto& [name, px] : areas) {
    const QRectF box(frame.map(px.tl()), frame.map(px.br()));
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(theme.canvas, 4), QPen(theme.accent, 2)}) {
      painter.setPen(pen);
      painter.drawRect(box);
    }
    if (!name.empty())
      paint_tag(painter, {box.center().x(), box.top()}, QString::fromStdString(name), theme.accent, theme.on_accent,
                frame.rect);
  }
}

}  // namespace gazemap::ui
