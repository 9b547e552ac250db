#pragma once

#include "core/nets/graph.h"

namespace gazemap {

/// Heatmap networks have the output "map": logits over slopes from -kMapReach to kMapReach (42 degrees) on both axes.
constexpr double kMapReach = 0.9;

/// Positions in the output "gaze", which the other gaze networks have.
namespace gaze_output {
constexpr int kAngles = 0;     ///< Yaw to the image's right and pitch downwards, in radians.
constexpr int kLogSpread = 2;  ///< Of each angle's standard deviation, in units of kSpreadUnitRad.
constexpr int kCount = 4;
constexpr double kSpreadUnitRad = 0.1;
}  // namespace gaze_output

/// The two-eye strip of Jha and Busso.
constexpr InputView kEyeStrip{.size_px = {100, 25}, .eye_gap_px = 60, .between_eyes_px = {49.5, 12}};

/// Positions in the output "landmarks".
namespace landmark_output {
constexpr int kCorners = 0;   ///< x and y of the four eye corners, from the crop's between_eyes_px, in its eye gaps.
constexpr int kHead = 8;      ///< The slope along which the head points.
constexpr int kOpening = 10;  ///< Between each eye's lids, in units of kOpeningUnitMm.
constexpr int kFace = 12;     ///< The logit that the crop holds a face.
constexpr int kCount = 13;
constexpr double kOpeningUnitMm = 20;
}  // namespace landmark_output

/// "map" or "gaze", or nothing for a network that has neither.
std::string gaze_output_name(const Graph& graph);

inline bool is_landmark_network(const Graph& graph) { return graph.outputs().contains("landmarks"); }

/// "heatmap", "heatmap-plus", "regression", "landmarks", or "litegaze" for that space's largest network.
Graph make_architecture(const std::string& name);

}  // namespace gazemap
