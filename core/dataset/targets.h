#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "core/base/files.h"

namespace gazemap {

struct TargetImage {
  Path image;
  cv::Point2d target_px;
  std::string participant;  ///< Empty unless the table has such a column.
};

/// Reads an `image,x,y` table. A missing image or a target beside the screen is an Error that names its line.
std::vector<TargetImage> read_targets(const Path& table, cv::Size screen_px);

}  // namespace gazemap
