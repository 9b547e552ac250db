#pragma once

#include <QDialog>
#include <functional>

#include "core/geometry/rig.h"

namespace gazemap::ui {

/// Asks for the canvas's real size and the camera's place, and hands the new rig to `accepted`.
QDialog* make_rig_dialog(const Rig& rig, QWidget* parent, const std::function<void(const Rig&)>& accepted);

}  // namespace gazemap::ui
