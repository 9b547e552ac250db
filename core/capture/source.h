#pragma once

#include <chrono>
#include <memory>
#include <opencv2/core.hpp>
#include <optional>
#include <string>

#include "core/base/files.h"

namespace gazemap {

using Clock = std::chrono::steady_clock;

struct Frame {
  cv::Mat3b bgr;  ///< Upright, and never written to again.
  int index = 0;
  double time_s = 0;  ///< When it was captured or is to be shown, from the first frame. Images count as 30 per second.
  Clock::time_point arrived = Clock::now();
  std::string image;                 ///< The file's name, for a frame that is an image file.
  Clock::duration age_on_arrival{};  ///< Where the camera's driver tells it.

  Clock::time_point captured() const { return arrived - age_on_arrival; }
};

class FrameSource {
 public:
  virtual ~FrameSource() = default;

  /// Nothing at the end. Throws an Error that names the cause when the input is bad.
  virtual std::optional<Frame> next() = 0;
  /// About how many frames there are, or 0.
  virtual int count() const { return 0; }
};

/// In natural name order. Throws an Error if there are none.
std::vector<Path> images_in(const Path& folder);

/// "camera", "camera:N", a number or a device's path.
bool is_camera(const std::string& source);

/// A camera, a video, an image, or a folder of images in natural name order.
std::unique_ptr<FrameSource> open_source(const std::string& source);

/// Holds each frame back until its time.
std::unique_ptr<FrameSource> paced(std::unique_ptr<FrameSource> source);

}  // namespace gazemap
