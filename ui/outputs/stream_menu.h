#pragma once

#include <QMenu>

#include "ui/calibration/target_run.h"
#include "ui/common/screen_setup.h"

namespace gazemap::ui {

/// Switches live output on and off. Nothing here is remembered: each start is with all of it off.
class StreamMenu : public QMenu {
  Q_OBJECT

 public:
  StreamMenu(QWidget& window, Session& session, const ScreenSetup& setup);
  ~StreamMenu() override;

  /// Throws an Error if the target is wrong or its port is taken.
  void start(const std::string& target);

 signals:
  void started();
  void calibrated();

 private:
  void toggle(const std::string& kind, bool on);
  void show_target(bool shown, std::optional<cv::Point2d> fraction);

  Session& session_;
  const ScreenSetup& setup_;
  TargetView targets_;
  std::map<std::string, QAction*> actions_;
  std::map<std::string, std::shared_ptr<SampleSink>> streams_;
};

}  // namespace gazemap::ui
