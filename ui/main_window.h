#pragma once

#include <QMainWindow>
#include <QStackedWidget>
#include <QTimer>

#include "ui/window_options.h"

namespace gazemap::ui {

class GazeCanvas;
class NoSourceView;
class ProfileControls;
class SourcePicker;
class StatusPanel;

class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  explicit MainWindow(const WindowOptions& options);

  Session& session() { return session_; }

 protected:
  void changeEvent(QEvent* event) override;
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  QWidget* make_toolbar(const std::string& model);
  void make_menus();
  void show_sample(const std::optional<GazeSample>& sample);
  void show_source(const Source& source);
  void show_failure(const QString& cause);

  Session session_;
  GazeCanvas* canvas_;
  NoSourceView* no_source_;
  QStackedWidget* stage_;
  StatusPanel* status_;
  SourcePicker* sources_;
  ProfileControls* profiles_;
  QWidget* toolbar_;
  QTimer watchdog_;
  std::vector<cv::Point2d> true_targets_px_;  ///< Of the demo's frames.
};

}  // namespace gazemap::ui
