#include "ui/common/screen_setup.h"

#include <QSettings>

#include "core/geometry/rig_json.h"
#include "ui/common/screen_frame.h"

namespace gazemap::ui {

QString ScreenSetup::settings_key() const { return "rigs/" + monitor().name() + monitor().serialNumber(); }

bool ScreenSetup::is_measured() const { return QSettings().contains(settings_key()); }

Rig ScreenSetup::rig_without_profile(Source::Kind kind) const {
  if (kind == Source::Kind::kDemo) return {};
  if (kind == Source::Kind::kFile) return for_files_.value_or(given_);
  if (is_given_) return adapted(given_, kind);
  try {
    return adapted(rig_from_json(Json::parse(QSettings().value(settings_key()).toString().toStdString())), kind);
  } catch (const std::exception&) {  // Nothing usable was stored.
    return adapted(fitted_to_monitor(given_, monitor().physicalSize()), kind);
  }
}

Rig ScreenSetup::adapted(const Rig& rig, Source::Kind kind) const {
  return monitor_ && kind == Source::Kind::kCamera
             ? widened_to_monitor(rig, monitor_->size() * monitor_->devicePixelRatio())
             : rig;
}

void ScreenSetup::remember(const Rig& rig, Source::Kind kind) {
  if (kind != Source::Kind::kCamera) {
    for_files_ = rig;
    return;
  }
  is_given_ = false;
  QSettings().setValue(settings_key(), QString::fromStdString(rig_to_json(rig).dump()));
}

void ScreenSetup::show_full_screen(QWidget& widget) const {
  if (widget.screen() != &monitor() || !widget.isVisible()) {
    widget.setScreen(&monitor());
    widget.setGeometry(monitor().geometry());
  }
  widget.showFullScreen();
  widget.activateWindow();
}

}  // namespace gazemap::ui
