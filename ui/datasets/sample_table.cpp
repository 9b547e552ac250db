#include "ui/datasets/sample_table.h"

#include <QPixmap>

#include "ui/common/prompts.h"
#include "ui/common/theme.h"

namespace gazemap::ui {
namespace {

constexpr std::array kHeadings{"Eyes", "Click", "Session", "Head", "Distance", "Target", "Lag", ""};

}  // namespace

void SampleTable::show_participant(const Path& dataset, const Participant* participant) {
  beginResetModel();
  dataset_ = dataset;
  participant_ = participant;
  endResetModel();
}

int SampleTable::rowCount(const QModelIndex& parent) const {
  return participant_ == nullptr || parent.isValid() ? 0 : static_cast<int>(participant_->samples.size());
}

int SampleTable::columnCount(const QModelIndex& /*parent*/) const { return kHeadings.size(); }

QVariant SampleTable::data(const QModelIndex& index, int role) const {
  const DatasetSample& sample = participant_->samples.at(index.row());
  const Look& look = sample.look;
  if (role == Qt::DecorationRole && index.column() == 0) return QPixmap(text_of(dataset_ / sample.strip));
  if (role == Qt::ForegroundRole && look.excluded) return Theme::current().warning;
  if (role == Qt::TextAlignmentRole) return Qt::AlignCenter;
  if (role != Qt::DisplayRole) return {};
  return QStringList{"",
                     QString::number(look.click),
                     QString::number(look.session),
                     QString::fromStdString(look.head_condition),
                     QString("%1 cm").arg(std::lround(sample.eyes_in_camera_mm[2] / 10)),
                     QString("%1, %2").arg(std::lround(look.target_px.x)).arg(std::lround(look.target_px.y)),
                     QString("%1 ms").arg(std::lround(1000 * sample.frame_lag_s)),
                     look.excluded ? "excluded" : ""}
      .at(index.column());
}

QVariant SampleTable::headerData(int section, Qt::Orientation orientation, int role) const {
  return orientation == Qt::Horizontal && role == Qt::DisplayRole ? kHeadings.at(section) : QVariant();
}

}  // namespace gazemap::ui
