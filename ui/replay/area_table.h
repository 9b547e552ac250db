#pragma once

#include <QTableWidget>

#include "core/recording/study.h"

namespace gazemap::ui {

/// Areas that can be typed as well as drawn, each with its dwell time.
class AreaTable : public QTableWidget {
  Q_OBJECT

 public:
  AreaTable();

  void add(const cv::Rect2d& px);
  void remove_current();
  void set_attention(ScreenMap attention);
  std::vector<Area> areas() const;

 signals:
  void areas_changed();

 private:
  void refresh();

  ScreenMap attention_;
  int made_ = 0;
};

}  // namespace gazemap::ui
