#pragma once

#include "core/imaging/parallel.h"
#include "core/recording/recording.h"

namespace gazemap {

/// A named rectangle on the screen.
struct Area {
  std::string name;
  cv::Rect2d px;
};

/// One or more recordings on screens of one size, with their events and their maps summed over time.
/// A stimulus is named by its file, or by "" for the time when none was shown.
class Study {
 public:
  struct Entry {
    Recording recording;
    std::vector<GazeEvent> events;
    std::map<std::string, cv::Mat1f> attention;  ///< By stimulus, in seconds per square pixel.
  };

  Study(const std::vector<Path>& folders, const Progress& progress);

  const std::vector<Entry>& entries() const { return entries_; }
  cv::Size screen_px() const { return entries_.front().recording.rig.screen_px; }
  /// In the order of their first showing.
  const std::vector<std::string>& stimuli() const { return stimuli_; }
  cv::Mat3b stimulus_image(const std::string& stimulus) const;

  /// Of all recordings together. Its mass is in seconds.
  ScreenMap attention(const std::string& stimulus) const;
  /// Each recording's fixations on a stimulus.
  std::vector<std::vector<GazeEvent>> scan_paths(const std::string& stimulus) const;
  /// A row per recording, stimulus and area.
  std::string dwell_csv(const std::vector<std::string>& stimuli, const std::vector<Area>& areas) const;

 private:
  std::vector<Entry> entries_;
  std::vector<std::string> stimuli_;
};

/// The part of a map's mass that lies in a rectangle. For summed maps, it is the expected time spent there.
double mass_in(const ScreenMap& map, const cv::Rect2d& rectangle_px);

}  // namespace gazemap
