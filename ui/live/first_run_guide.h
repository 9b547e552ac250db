#pragma once

#include <QFrame>
#include <QLabel>

#include "ui/common/session.h"

namespace gazemap::ui {

/// Three steps that tick themselves off: camera, position, calibration. Once closed, it stays so in later runs.
class FirstRunGuide : public QFrame {
  Q_OBJECT

 public:
  explicit FirstRunGuide(Session& session);

  void reopen();
  /// It shows only for a camera, and not in full screen.
  void set_allowed(bool allowed);

 private:
  void refresh();

  Session& session_;
  std::array<QLabel*, 3> titles_{}, details_{};
  std::optional<GazeSample> latest_;
  bool wanted_, allowed_ = false;
};

}  // namespace gazemap::ui
