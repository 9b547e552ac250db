#pragma once

#include <QGuiApplication>
#include <QWidget>

#include "core/gaze/tracker.h"

namespace gazemap::ui {

/// The gaze alone: over the desktop, or on black in an ordinary window that OBS can capture.
class Overlay : public QWidget {
  Q_OBJECT

 public:
  enum class Kind : std::uint8_t { kDesktop, kCapture };
  enum class Style : std::uint8_t { kHeatMap, kRegions, kDot };

  explicit Overlay(Kind kind);

  void set_style(Style style);
  void show_gaze(std::optional<GazeEstimate> gaze);

  /// Why this desktop cannot have a transparent, click-through window on top, and what to do instead; or nothing.
  static QString obstacle(const QString& platform = QGuiApplication::platformName());

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QRect painted_area() const;

  Kind kind_;
  Style style_ = Style::kRegions;
  std::optional<GazeEstimate> gaze_;
};

}  // namespace gazemap::ui
