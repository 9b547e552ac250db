#pragma once

#include <QComboBox>
#include <QElapsedTimer>
#include <QLabel>
#include <QMainWindow>
#include <QPushButton>
#include <QTimer>
#include <thread>

#include "ui/replay/area_table.h"
#include "ui/replay/replay_view.h"

namespace gazemap::ui {

/// Where the window saves recordings.
Path recordings_folder();
/// Empty if the user cancels.
Path choose_recording(QWidget* parent);

/// Replays recordings, sums them into heat maps and scan paths, and exports them.
class ReplayWindow : public QMainWindow {
  Q_OBJECT

 public:
  /// The window deletes itself when closed.
  static ReplayWindow* open(std::vector<Path> folders, QWidget* parent);

 private:
  explicit ReplayWindow(QWidget* parent);

  void make_layout();
  void make_menu();
  void load(std::vector<Path> folders);
  void take_study(std::shared_ptr<const Study> study);
  void play(bool on);
  void refresh();
  void show_moment();
  std::string stimulus() const { return stimuli_->currentData().toString().toStdString(); }
  std::vector<Recording> recordings() const;

  std::shared_ptr<const Study> study_;
  ReplayView* view_;
  Timeline* timeline_;
  AreaTable* areas_;
  QComboBox *mode_, *entries_, *stimuli_;
  QPushButton* play_;
  QLabel* clock_;
  QTimer ticker_;
  QElapsedTimer since_tick_;
  std::optional<std::string> shown_stimulus_;
  QImage stimulus_image_;
  std::jthread loader_;  // Last, so that it stops first.
};

}  // namespace gazemap::ui
