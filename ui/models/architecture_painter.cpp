#include "ui/models/architecture_painter.h"

#include <cmath>

#include "core/nets/litegaze.h"
#include "ui/charts/plot.h"

namespace gazemap::ui {
namespace {

struct Box {
  double height;  ///< Of the tallest possible.
  int kernel;     ///< 0 for a block that is left out.
  QString label;
};

struct Group {
  QString title;
  std::vector<Box> boxes;
};

QString size_text(const Shape& shape) { return QString("%1×%2").arg(shape.width).arg(shape.height); }

std::vector<Group> stages_of(const SubnetChoice& choice) {
  const SubNetwork net = sub_network(choice);
  std::vector<Group> groups;
  size_t first_block = 0;
  for (const auto& blocks : choice.stages) {
    const Shape& shape = net.graph.shape(net.blocks[first_block].project);
    Group& group = groups.emplace_back(QString("%1, %2 channels").arg(size_text(shape)).arg(shape.channels));
    for (const auto& [kernel, expansion] : blocks)
      group.boxes.push_back({expansion / 6.0, kernel, QString("%1×%1\n×%2").arg(kernel).arg(expansion)});
    group.boxes.resize(SubnetChoice::kMaxDepth, {1, 0, {}});
    first_block += blocks.size();
  }
  return groups;
}

std::vector<Group> layers_of(const Graph& graph) {
  std::vector<Group> groups;
  for (int i = 0; i < std::ssize(graph.layers()); ++i) {
    if (graph.weight_count(i) == 0) continue;
    const Layer& layer = graph.layers()[i];
    const bool linear = layer.op == Op::kLinear;
    const QString title = linear ? "linear" : size_text(graph.shape(i));
    if (groups.empty() || groups.back().title != title) groups.push_back({title});
    groups.back().boxes.push_back(
        {std::min(1.0, 0.4 + std::log2(layer.channels) / 14), layer.kernel,
         (linear ? "" : QString("%1×%1\n").arg(layer.kernel)) + QString::number(layer.channels)});
  }
  return groups;
}

}  // namespace

void paint_architecture(QPainter& painter, const QRectF& area, const Graph& graph, const Theme& theme) {
  constexpr double kGroupGap = 0.5;  // In boxes.
  const auto choice = SubnetChoice::of(graph);
  const std::vector<Group> groups = choice ? stages_of(*choice) : layers_of(graph);
  double places = -kGroupGap;
  for (const Group& group : groups) places += static_cast<double>(group.boxes.size()) + kGroupGap;
  const double step = area.width() / places;
  const QRectF band = area.adjusted(0, 22, 0, -20);
  QFont font = painter.font();
  font.setPixelSize(12);
  painter.setFont(font);
  painter.setPen(theme.faint);
  painter.drawText(area, Qt::AlignTop | Qt::AlignLeft,
                   choice
                       ? "Each block shows its kernel and how much it widens its channels. Dotted blocks are left out."
                       : "Each layer shows its kernel and its channels.");
  double left = area.left();
  for (const Group& group : groups) {
    painter.setPen(theme.faint);
    painter.drawText(QRectF(left, band.bottom(), step * static_cast<double>(group.boxes.size()), 20), Qt::AlignCenter,
                     group.title);
    for (const Box& box : group.boxes) {
      const QRectF rect(left + 2, band.bottom() - band.height() * box.height, step - 4, band.height() * box.height);
      painter.setPen(box.kernel == 0 ? QPen(theme.faint, 1, Qt::DotLine) : QPen(Qt::NoPen));
      painter.setBrush(box.kernel == 0 ? QBrush()
                                       : QBrush(series_colour(std::array{3, 0, 2, 1}.at(std::min(box.kernel / 2, 3)))));
      painter.drawRoundedRect(rect, 5, 5);
      painter.setPen(Qt::white);
      painter.drawText(rect, Qt::AlignCenter, box.label);
      left += step;
    }
    left += kGroupGap * step;
  }
}

}  // namespace gazemap::ui
