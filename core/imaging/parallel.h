#pragma once

#include <functional>

namespace gazemap {

/// Reports that `done` of `total` items are finished. Calls never overlap.
using Progress = std::function<void(int done, int total)>;

/// Runs `job` for 0 to count - 1 on OpenCV's threads (cv::setNumThreads), and rethrows the first failure.
void parallel_for(int count, const std::function<void(int)>& job, const Progress& progress = {});

}  // namespace gazemap
