#pragma once

#include <QPainter>

#include "core/gaze/tracker.h"
#include "ui/common/screen_frame.h"
#include "ui/common/theme.h"

namespace gazemap::ui {

constexpr QColor kTrueTargetColour(0xe6, 0x39, 0x6f);

/// A copy.
QImage to_image(const cv::Mat3b& bgr);

void save_picture(const QImage& image, const Path& file);

/// Fitted and centred on the screen. A null image paints nothing.
void paint_stimulus(QPainter& painter, const ScreenFrame& frame, const QImage& image);
/// Heat, regions and point together; the heat is thinner over an image.
void paint_gaze(QPainter& painter, const ScreenFrame& frame, const GazeEstimate& gaze, const Theme& theme,
                bool over_image);
void paint_heat(QPainter& painter, const ScreenFrame& frame, const ScreenMap& map);
void paint_regions(QPainter& painter, const ScreenFrame& frame, const GazeEstimate& gaze, const Theme& theme);
/// A dot or, for a look beside the screen, an arrow on its edge.
void paint_gaze_point(QPainter& painter, const ScreenFrame& frame, cv::Point2d point_px, const Theme& theme);
void paint_target(QPainter& painter, QPointF centre, double radius, const QColor& colour);
/// Text on a rounded plate, kept inside `bounds`.
void paint_tag(QPainter& painter, QPointF centre, const QString& text, const QColor& plate, const QColor& ink,
               const QRectF& bounds);

/// Targets, their estimates and the error, on a dark ground.
void paint_validation(QPainter& painter, const QRectF& area, const CalibrationReport& report);

}  // namespace gazemap::ui
