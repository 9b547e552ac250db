#pragma once

#include <QCheckBox>
#include <QFrame>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>

#include "core/collection/collector.h"
#include "core/collection/posture.h"
#include "ui/common/camera_preview.h"
#include "ui/common/theme.h"

namespace gazemap::ui {

/// Asks who is there, and whether they agree.
class ConsentPage : public QFrame {
  Q_OBJECT

 public:
  ConsentPage(const Path& dataset, const Protocol& protocol, const std::string& id);

 signals:
  void agreed(const QString& id);
  void left();
};

/// Before each recording, in a pause and at the end: what to do, how one sits, and how far one has come.
class BreakPage : public QFrame {
  Q_OBJECT

 public:
  BreakPage(const Collector& collector, const PostureGuide& guide);

  void refresh();
  /// `trouble` says why there is no sample.
  void show_sample(const std::optional<GazeSample>& sample, const QString& trouble = {});

 signals:
  void started();
  void undone();
  void left();

 private:
  void paint_distance(QPainter& painter, const QRectF& area) const;

  const Collector& collector_;
  const PostureGuide& guide_;
  CameraPreview* preview_;
  QLabel *title_, *task_, *advice_, *count_;
  QProgressBar* progress_;
  QPushButton* start_;
  QWidget* distance_;
};

}  // namespace gazemap::ui
