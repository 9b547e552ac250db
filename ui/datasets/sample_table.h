#pragma once

#include <QAbstractTableModel>

#include "core/dataset/dataset.h"

namespace gazemap::ui {

/// One participant's samples. Pictures are read only for the rows in view.
class SampleTable : public QAbstractTableModel {
 public:
  /// The participant, if any, must stay where they are until the next call.
  void show_participant(const Path& dataset, const Participant* participant);
  void note_changes() { emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1)); }

  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& parent) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  Path dataset_;
  const Participant* participant_ = nullptr;
};

}  // namespace gazemap::ui
