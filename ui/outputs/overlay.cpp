#include "ui/outputs/overlay.h"

#include "ui/common/gaze_painter.h"

#ifdef Q_OS_LINUX
#include <xcb/xcb.h>
#endif

namespace gazemap::ui {
namespace {

/// Without one, X11 shows a translucent window as black.
bool lacks_compositor() {
#ifdef Q_OS_LINUX
  const auto* x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>();
  if (QGuiApplication::platformName() != "xcb") return false;
  const auto owned = []<typename Reply>(Reply* reply) {
    return std::unique_ptr<Reply, void (*)(void*)>(reply, std::free);
  };
  constexpr std::string_view kSelection = "_NET_WM_CM_S0";
  xcb_connection_t* server = x11->connection();
  const auto atom =
      owned(xcb_intern_atom_reply(server, xcb_intern_atom(server, 0, kSelection.size(), kSelection.data()), nullptr));
  if (!atom) return true;
  const auto holder =
      owned(xcb_get_selection_owner_reply(server, xcb_get_selection_owner(server, atom->atom), nullptr));
  return !holder || holder->owner == XCB_NONE;
#else
  return false;
#endif
}

}  // namespace

QString Overlay::obstacle(const QString& platform) {
  const QString instead = ", or use Overlay ▸ Capture window.";
  if (platform.startsWith("wayland")) {
    return "Wayland lets no program keep a window on top. Start gazemap with QT_QPA_PLATFORM=xcb" + instead;
  }
  return lacks_compositor()
             ? "This desktop has no compositor, so the overlay would be opaque. Start one, such as picom" + instead
             : "";
}

Overlay::Overlay(Kind kind) : kind_(kind) {
  setAttribute(Qt::WA_QuitOnClose, false);
  if (kind == Kind::kCapture) {
    setWindowTitle("gazemap capture");
    resize(960, 600);
    return;
  }
  setWindowTitle("gazemap overlay");
  setWindowFlags(Qt::Tool | Qt::FramelessWindowHint | Qt::WindowStaysOnTopHint | Qt::WindowTransparentForInput |
                 Qt::WindowDoesNotAcceptFocus | Qt::X11BypassWindowManagerHint);
  for (const auto attribute :
       {Qt::WA_TranslucentBackground, Qt::WA_ShowWithoutActivating, Qt::WA_MacAlwaysShowToolWindow})
    setAttribute(attribute);
}

void Overlay::set_style(Style style) {
  style_ = style;
  update();
}

QRect Overlay::painted_area() const {
  constexpr int kLabelMargin = 70;
  if (!gaze_) return {};
  const ScreenFrame frame(gaze_->map.screen_px, rect());
  QPolygonF points{frame.map(gaze_->map.point_px)};
  if (style_ != Style::kDot) {
    for (const auto& ring : gaze_->region_95.rings) {
      for (const cv::Point2f point : ring) points << frame.map(point);
    }
  }
  // The heat's last visible tail ends about this far outside the region.
  const int margin = style_ == Style::kHeatMap
                         ? cvRound(0.3 * std::max(points.boundingRect().width(), points.boundingRect().height()))
                         : 0;
  return points.boundingRect().toAlignedRect().marginsAdded(QMargins() + (kLabelMargin + margin));
}

void Overlay::show_gaze(std::optional<GazeEstimate> gaze) {
  if (gaze && !gaze->is_on_screen()) gaze.reset();
  // Repainting all of a 4K monitor would cost more than the tracking does.
  const QRect before = painted_area();
  gaze_ = std::move(gaze);
  if (isVisible()) update(before | painted_area());
}

void Overlay::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  if (kind_ == Kind::kCapture) painter.fillRect(rect(), Qt::black);
  if (!gaze_) return;
  const ScreenFrame frame(gaze_->map.screen_px, rect());
  painter.setClipRect(painted_area());
  if (style_ == Style::kHeatMap) {
    painter.setOpacity(kind_ == Kind::kDesktop ? 0.55 : 1);  // The work below must stay readable.
    paint_heat(painter, frame, gaze_->map);
    return;
  }
  painter.setRenderHint(QPainter::Antialiasing);
  if (style_ == Style::kRegions) paint_regions(painter, frame, *gaze_, Theme::dark());
  paint_gaze_point(painter, frame, gaze_->map.point_px, Theme::dark());
}

}  // namespace gazemap::ui
