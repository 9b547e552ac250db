#pragma once

#include <QComboBox>
#include <QLabel>
#include <QSlider>

#include "ui/charts/plot.h"
#include "ui/common/gaze_canvas.h"
#include "ui/models/comparison.h"

namespace gazemap::ui {

/// LiteGaze's trade of size against error, live: a slider over FLOPS, and a second model to compare with.
class ModelsWindow : public QWidget {
  Q_OBJECT

 public:
  ModelsWindow(Session& session, QWidget* parent);

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  struct Timings {
    LatencyEstimate estimate;
    std::vector<double> named_ms;
    double correction = 1;  ///< Of the estimate, whose fewer runs suffer more from a busy machine.
  };
  void make_layout();
  void show_model();
  void time_networks();
  Plot make_plot(bool by_latency) const;

  Session& session_;
  Comparison comparison_;
  QSlider* budget_;
  QComboBox* other_;
  QLabel *budget_text_, *own_title_, *other_title_;
  GazeCanvas *own_canvas_, *other_canvas_;
  QWidget* charts_ = nullptr;
  Plot by_flops_, by_latency_;
  std::optional<Timings> timings_;
  Background timer_;
};

}  // namespace gazemap::ui
