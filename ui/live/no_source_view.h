#pragma once

#include <QFrame>
#include <QLabel>

namespace gazemap::ui {

/// Stands in for the canvas when there are no frames, and offers other sources.
class NoSourceView : public QFrame {
  Q_OBJECT

 public:
  NoSourceView();

  void explain(const QString& title, const QString& cause);

 signals:
  void video_wanted();
  void demo_wanted();

 private:
  QLabel *title_, *cause_;
};

}  // namespace gazemap::ui
