#pragma once

#include "core/nets/graph.h"

namespace gazemap {

/// Gaze networks have the output "map": logits over slopes from -kMapReach to kMapReach (42 degrees) on both axes.
constexpr double kMapReach = 0.9;

/// Positions in the output "landmarks".
namespace landmark_output {
constexpr int kCorners = 0;   ///< x and y of the four eye corners, from the crop's between_eyes_px, in its eye gaps.
constexpr int kHead = 8;      ///< The slope along which the head points.
constexpr int kOpening = 10;  ///< Between each eye's lids, in units of kOpeningUnitMm.
constexpr int kFace = 12;     ///< The logit that the crop holds a face.
constexpr int kCount = 13;
constexpr double kOpeningUnitMm = 20;
}  // namespace landmark_output

/// "heatmap", "heatmap-plus" or "landmarks".
Graph make_architecture(const std::string& name);

}  // namespace gazemap
