#pragma once

#include "core/recording/study.h"
#include "ui/common/gaze_painter.h"

namespace gazemap::ui {

enum class StudyView : std::uint8_t { kHeatMap, kScanPath };

/// A stimulus with all its recordings' attention or fixations on it, at the screen's size.
QImage study_picture(const Study& study, const std::string& stimulus, StudyView view);

void paint_areas(QPainter& painter, const ScreenFrame& frame, const std::vector<Area>& areas);

}  // namespace gazemap::ui
