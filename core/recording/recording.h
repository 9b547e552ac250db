#pragma once

#include "core/base/document.h"
#include "core/gaze/fixations.h"

namespace gazemap {

/// The files in a recording's folder. docs/formats.md describes them.
namespace recording_file {
constexpr DocumentFormat kFormat{.name = "recording", .version = 1};
constexpr const char* kHeader = "recording.json";
constexpr const char* kSamples = "samples.csv";
constexpr const char* kMaps = "maps.bin";
constexpr const char* kVideo = "video.mjpeg";
inline const std::vector<std::string> kColumns{"time_s",      "status",      "x_px",         "y_px",
                                               "p_on_screen", "distance_mm", "stimulus",     "map_offset",
                                               "map_bytes",   "map_peak",    "video_offset", "video_bytes"};
/// The copy of a stimulus, by its place in the header's list.
Path stimulus(int number, const Path& name);
}  // namespace recording_file

struct ByteRange {
  std::int64_t offset = 0, size = 0;
};

struct RecordedSample {
  GazePoint point;
  double p_on_screen = 0;
  int stimulus = -1;
  ByteRange map, video;
  double map_peak = 0;
};

/// A recording, with its maps and video left on disk until they are asked for.
struct Recording {
  Path folder;
  Rig rig;
  std::vector<std::string> stimuli;
  std::vector<RecordedSample> samples;

  /// Also one whose writer was killed.
  static Recording load(const Path& folder);

  std::string name() const { return folder.filename().string(); }
  /// Empty when none was shown.
  std::string stimulus_name(const RecordedSample& sample) const {
    return sample.stimulus < 0 ? "" : stimuli[sample.stimulus];
  }
  std::string stimulus_at(double time_s) const { return stimulus_name(samples[sample_at(time_s)]); }
  /// Until the next sample, but not across a gap.
  double duration_s(size_t sample) const;
  /// The last sample at or before a time.
  size_t sample_at(double time_s) const;

  /// Each is empty where nothing was stored.
  cv::Mat3b stimulus_image(const std::string& name) const;
  cv::Mat3b video_frame(const RecordedSample& sample) const;
  std::optional<ScreenMap> map(const RecordedSample& sample) const;

  std::vector<GazeEvent> events() const;
};

}  // namespace gazemap
