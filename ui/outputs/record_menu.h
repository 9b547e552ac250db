#pragma once

#include <QMenu>
#include <QTimer>

#include "core/recording/recorder.h"
#include "ui/common/session.h"

namespace gazemap::ui {

/// Stimuli and recording.
class RecordMenu : public QMenu {
  Q_OBJECT

 public:
  RecordMenu(QWidget& window, Session& session);

  /// These two throw an Error when a file or folder is wrong.
  void set_stimuli(std::vector<Path> stimuli);
  void start(const Path& folder);
  void stop();

  void set_video(bool video) { video_->setChecked(video); }
  void set_seconds_each(double seconds) { seconds_each_ = seconds; }
  bool is_recording() const { return recorder_ != nullptr; }
  bool has_stimuli() const { return !stimuli_.empty(); }

 signals:
  /// Null for none.
  void stimulus_changed(const QImage& image);
  void recording_changed(bool recording);
  void message(const QString& text);

 private:
  void choose_stimuli(const QString& path);
  void toggle();
  void step(int by);
  void show_stimulus(int number);
  void update_actions();

  Session& session_;
  std::vector<Path> stimuli_;
  int showing_ = 0;
  double seconds_each_ = 0;
  QTimer advance_;
  std::shared_ptr<Recorder> recorder_;
  Path last_folder_;
  QAction *record_, *video_, *next_, *previous_, *replay_last_;
  QList<QAction*> set_up_;  ///< What must not change while recording.
};

}  // namespace gazemap::ui
