#pragma once

#include <QPainter>

#include "core/dataset/dataset.h"

namespace gazemap::ui {

/// The screen, with a dot for each target that is not excluded. `marked` gets a ring.
void paint_coverage(QPainter& painter, const QRectF& area, const Participant& participant, cv::Size screen_px,
                    const Look* marked = nullptr);

/// Those that are not excluded.
int count_clicks(const Participant& participant);

}  // namespace gazemap::ui
