#pragma once

#include "core/gaze/sample_sink.h"

namespace gazemap {

/// What the program around an Open Gaze server can do for it. Both are called on other threads, and may be empty.
struct CalibrationHost {
  /// Fills the screen with a dark window, with a target at these fractions of its size if there is one; or hides it.
  std::function<void(bool shown, std::optional<cv::Point2d> target)> show;
  /// A client replaced the tracker's calibration.
  std::function<void()> calibrated;
};

/// "opengaze[:PORT]", "optikey[:PORT]" or "lsl".
std::unique_ptr<SampleSink> open_stream(const std::string& target, const CalibrationHost& host = {});

inline constexpr std::string_view kLslNotice =
    "Lab Streaming Layer listens on every network interface and announces itself by multicast, so other computers on "
    "your network can find the stream and read your gaze. It carries no pictures.";

}  // namespace gazemap
