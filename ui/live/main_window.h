#pragma once

#include <QMainWindow>
#include <QStackedWidget>
#include <QTimer>

#include "ui/common/screen_setup.h"

namespace gazemap::ui {

class FirstRunGuide;
class GazeCanvas;
class NoSourceView;
class OverlayMenu;
class ProfileControls;
class RecordMenu;
class ResearchMenu;
class SourcePicker;
class StatusPanel;
class StreamMenu;

class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  /// Throws an Error if something in the options cannot be opened.
  explicit MainWindow(const WindowOptions& options);
  ~MainWindow() override;

  Session& session() { return session_; }

 protected:
  void changeEvent(QEvent* event) override;
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  QWidget* make_toolbar();
  void make_layout();
  void make_menus();
  void connect_parts();
  void start_outputs(const WindowOptions& options);
  void set_full_screen(bool on);
  void update_chrome();
  void show_sample(const std::optional<GazeSample>& sample);
  void show_source(const Source& source);
  void show_failure(const QString& cause);
  void show_recording(bool recording);

  Session session_;
  ScreenSetup setup_;
  GazeCanvas* canvas_;
  NoSourceView* no_source_;
  QStackedWidget* stage_;
  StatusPanel* status_;
  FirstRunGuide* guide_;
  SourcePicker* sources_;
  ProfileControls* profiles_;
  QWidget* toolbar_;
  QMenu* calibration_menu_ = nullptr;
  RecordMenu* record_menu_;
  OverlayMenu* overlay_menu_ = nullptr;
  // These two go before the session that they use.
  std::unique_ptr<StreamMenu> stream_menu_;
  std::unique_ptr<ResearchMenu> research_menu_;
  QTimer watchdog_;
  std::vector<cv::Point2d> true_targets_px_;  ///< Of the demo's frames.
};

}  // namespace gazemap::ui
