#pragma once

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

#include "core/evaluation/training_run.h"
#include "ui/common/background.h"
#include "ui/common/session.h"

namespace gazemap::ui {

/// Fine-tunes a model on a dataset, shows the held-out error before and after, and offers the result.
class TrainingDialog : public QDialog {
  Q_OBJECT

 public:
  TrainingDialog(Session& session, Path dataset, QWidget* parent);
  ~TrainingDialog() override { stop_.request_stop(); }
  TrainingDialog(const TrainingDialog&) = delete;
  TrainingDialog& operator=(const TrainingDialog&) = delete;

  void reject() override;

 private:
  struct Result {
    TrainingOutcome outcome;
    std::string held_out_kind;
  };
  void start();
  void show_result(const Result& result);
  void set_running(bool running);

  Session& session_;
  Path dataset_, output_;
  QComboBox* start_from_;
  QProgressBar* progress_;
  QLabel* verdict_;
  QPushButton *cancel_, *train_, *use_;
  bool running_ = false;
  std::stop_source stop_;
  Background worker_;
};

}  // namespace gazemap::ui
