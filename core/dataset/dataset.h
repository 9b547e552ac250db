#pragma once

#include "core/dataset/samples.h"
#include "core/geometry/rig.h"

namespace gazemap {

/// When and how a look at a target was recorded. The frames around one click share it.
struct Look {
  int click = 0;  ///< Counts up within a participant.
  int session = 1, recording = 1;
  std::string head_condition;    ///< "free", "still", or empty where a corpus does not say.
  double asked_distance_cm = 0;  ///< 0 for the participant's own.
  double unix_time_s = 0;
  double elapsed_s = 0;  ///< Of the recording, without its pauses.
  cv::Point2d target_px, click_px;
  cv::Vec3d target_in_camera_mm;
  Rig rig;
  bool excluded = false;
};

/// One frame of a dataset. As a Sample, it is the crop of the face.
struct DatasetSample : Sample {
  Look look;
  double frame_lag_s = 0;  ///< From the click to the frame's capture.
  cv::Vec3d eyes_in_camera_mm;
  std::string strip, frame;  ///< Files, as `image` is. There may be no frame.
  Camera frame_camera;
};

struct Participant {
  std::string id;
  std::vector<DatasetSample> samples;
};

/// Looks at known targets: a folder with a dataset.json, and a folder with a samples.csv for each participant.
struct Dataset {
  Path folder;
  std::vector<Participant> participants;  ///< In the order of their IDs.

  static bool exists(const Path& folder);
  /// Leaves a dataset that is already there as it is. Throws an Error if the folder holds anything else.
  static void create(const Path& folder);
  static Dataset load(const Path& folder);

  /// The samples that are not excluded. One participant in seven is held out or, among fewer, one click in seven.
  SampleSet for_training() const;
  bool holds_out_people() const;
};

/// A valid ID, in the letter case of the participant who already has it. Throws an Error that says what IDs may hold.
std::string participant_id(const Path& dataset, const std::string& typed);
/// One who is not there has no samples.
Participant load_participant(const Path& dataset, const std::string& id);

/// Changes nothing in the participant's table but these clicks' flags.
void set_excluded(const Path& dataset, Participant& participant, const std::vector<int>& clicks, bool excluded);
/// With all their pictures.
void delete_participant(const Path& dataset, const std::string& id);

}  // namespace gazemap
