#pragma once

#include "core/nets/device.h"
#include "core/nets/graph.h"

namespace gazemap {

/// Where networks run.
struct Hardware {
  Device device = Device::kAuto;
  int threads = 1;
};

/// What a gaze network costs per frame on this machine: one run on the face and its mirror image.
double measure_latency_ms(const Graph& graph, Hardware hardware, int runs = 5);

/// Estimates that for any of LiteGaze's networks, from timings of a few.
class LatencyEstimate {
 public:
  explicit LatencyEstimate(Hardware hardware);

  double operator()(const Graph& graph) const;

 private:
  std::array<double, 4> ms_per_unit_{};
};

}  // namespace gazemap
