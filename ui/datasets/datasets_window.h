#pragma once

#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QTableView>

#include "ui/common/background.h"
#include "ui/common/screen_setup.h"
#include "ui/datasets/sample_table.h"

namespace gazemap::ui {

/// Browses a dataset, and starts collecting into it and training on it.
class DatasetsWindow : public QWidget {
  Q_OBJECT

 public:
  DatasetsWindow(Session& session, const ScreenSetup& setup, QWidget* parent);

  /// A folder that is empty or not there yet becomes a dataset with the first collection.
  void open(const Path& folder);
  void collect();

 private:
  void make_layout();
  void show_dataset(Dataset dataset);
  void show_counts();
  void paint_sample(QPainter& painter, const QRectF& area);
  Participant* participant();
  void toggle_excluded();
  void remove_participant();
  void edit_protocol();

  Session& session_;
  const ScreenSetup& setup_;
  Dataset dataset_;
  SampleTable samples_;
  QLabel *title_, *summary_;
  QListWidget* people_;
  QTableView* table_;
  QWidget* picture_;
  QPushButton *exclude_, *delete_, *train_;
  Background worker_;
};

}  // namespace gazemap::ui
