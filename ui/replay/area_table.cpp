#include "ui/replay/area_table.h"

#include <QHeaderView>

namespace gazemap::ui {
namespace {

constexpr int kDwellColumn = 5;

}  // namespace

AreaTable::AreaTable() : QTableWidget(0, kDwellColumn + 1) {
  setAccessibleName("Areas");
  setHorizontalHeaderLabels({"Area", "x", "y", "Width", "Height", "Dwell"});
  horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  verticalHeader()->hide();
  setTabKeyNavigation(false);
  connect(this, &QTableWidget::itemChanged, this, &AreaTable::refresh);
}

void AreaTable::add(const cv::Rect2d& px) {
  QSignalBlocker half_made(this);
  const int row = rowCount();
  insertRow(row);
  const cv::Rect whole = px;
  const QVariantList cells{QString("Area %1").arg(++made_), whole.x, whole.y, whole.width, whole.height, ""};
  for (int column = 0; column <= kDwellColumn; ++column) {
    setItem(row, column, new QTableWidgetItem);
    item(row, column)->setData(Qt::EditRole, cells[column]);
  }
  item(row, kDwellColumn)->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
  setCurrentCell(row, 0);
  half_made.unblock();
  refresh();
}

void AreaTable::remove_current() {
  removeRow(currentRow());
  refresh();
}

void AreaTable::set_attention(ScreenMap attention) {
  attention_ = std::move(attention);
  refresh();
}

std::vector<Area> AreaTable::areas() const {
  std::vector<Area> list;
  for (int row = 0; row < rowCount(); ++row) {
    const auto number = [&](int column) { return item(row, column)->data(Qt::EditRole).toDouble(); };
    list.push_back(
        {item(row, 0)->text().toStdString(), {number(1), number(2), std::abs(number(3)), std::abs(number(4))}});
  }
  return list;
}

void AreaTable::refresh() {
  QSignalBlocker own_change(this);
  const std::vector<Area> list = areas();
  for (int row = 0; row < rowCount() && !attention_.density.empty(); ++row) {
    item(row, kDwellColumn)->setText(QString::number(mass_in(attention_, list[row].px), 'f', 2) + " s");
  }
  own_change.unblock();
  emit areas_changed();
}

}  // namespace gazemap::ui
