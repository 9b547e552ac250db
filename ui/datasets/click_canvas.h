#pragma once

#include <QWidget>

#include "core/capture/source.h"

namespace gazemap::ui {

/// The point to look at and click, with a word of advice near it when something is wrong.
class ClickCanvas : public QWidget {
  Q_OBJECT

 public:
  struct Scene {
    cv::Size screen_px{1, 1};
    cv::Point2d target_px;
    QString advice;
    double progress = 0;

    bool operator==(const Scene&) const = default;
  };

  ClickCanvas();

  void show_scene(const Scene& scene);
  const Scene& scene() const { return scene_; }

 signals:
  void clicked(cv::Point2d screen_point_px, gazemap::Clock::time_point when);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  Scene scene_;
};

}  // namespace gazemap::ui
