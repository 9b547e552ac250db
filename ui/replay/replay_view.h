#pragma once

#include <QSlider>

#include "core/recording/study.h"

namespace gazemap::ui {

/// A recorded screen, on which the user drags out areas.
class ReplayView : public QWidget {
  Q_OBJECT

 public:
  struct Scene {
    cv::Size screen_px = Rig().screen_px;
    QImage background, video;
    std::optional<GazeEstimate> gaze;
    QString note;
  };

  ReplayView() { setMinimumSize(420, 263); }

  void show_scene(Scene scene);
  void set_areas(std::vector<Area> areas);
  const Scene& scene() const { return scene_; }

 signals:
  void area_drawn(const cv::Rect2d& px);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  cv::Point2d place_px(const QMouseEvent& event) const;

  Scene scene_;
  std::vector<Area> areas_;
  cv::Point2d anchor_px_;
  std::optional<cv::Rect2d> dragged_px_;
};

/// A slider in milliseconds, over a strip that marks fixations and blinks.
class Timeline : public QSlider {
  Q_OBJECT

 public:
  Timeline();

  void set_recording(const Study::Entry& entry);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  std::vector<GazeEvent> events_;
};

}  // namespace gazemap::ui
