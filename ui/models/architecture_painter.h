#pragma once

#include <QPainter>

#include "core/nets/graph.h"
#include "ui/common/theme.h"

namespace gazemap::ui {

/// A LiteGaze network as its choices among the supernet's blocks, and any other as its layers.
void paint_architecture(QPainter& painter, const QRectF& area, const Graph& graph, const Theme& theme);

}  // namespace gazemap::ui
