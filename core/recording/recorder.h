#pragma once

#include <fstream>
#include <mutex>

#include "core/gaze/sample_sink.h"
#include "core/imaging/image_codec.h"
#include "core/recording/recording.h"

namespace gazemap {

struct RecordingOptions {
  Path folder;                ///< New or empty.
  bool video = false;         ///< Keep the camera's pictures too.
  std::vector<Path> stimuli;  ///< The first is showing at the start.
  double seconds_each = 0;    ///< For a caller that shows nothing itself: stimuli then follow by the frames' times.
};

/// One image, or a folder's in natural order.
std::vector<Path> find_stimuli(const Path& image_or_folder);

/// Writes a Recording. Each sample reaches the system before take() returns, so a kill loses only the one in flight.
class Recorder : public SampleSink {
 public:
  Recorder(RecordingOptions options, const Rig& rig);

  void take(const GazeSample& sample, Tracker& tracker) override;
  void add(const GazeSample& sample);

  /// From any thread: frames that arrive from now on show this stimulus.
  void show_stimulus(int number);

 private:
  int stimulus_for(const Frame& frame);
  std::string append(std::ofstream& file, const Bytes& bytes);
  void flush(std::ofstream& file) const;

  RecordingOptions options_;
  cv::Size screen_px_;
  std::ofstream samples_, maps_, video_;
  std::optional<Frame> last_;  ///< Without its picture.
  double time_s_ = 0;
  int copied_ = -1;

  std::mutex mutex_;
  int showing_ = 0, shown_before_ = 0;
  Clock::time_point changed_;
};

}  // namespace gazemap
