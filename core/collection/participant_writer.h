#pragma once

#include "core/dataset/dataset_table.h"

namespace gazemap {

/// A frame with a face in it, on its way into a dataset.
struct SeenFace {
  FaceImage image;
  Slope head;  ///< In the image's FaceView.
  double opening_mm = 0;
  cv::Vec3d eyes_in_camera_mm;
  double lag_s = 0;
  Path original;  ///< The file that an imported frame stays in.
  bool real = true;
};

/// Adds samples to one participant, and never replaces a picture. Only one writer at a time may have a participant.
class ParticipantWriter {
 public:
  enum class Mode : std::uint8_t {
    kFrames,  ///< Whole frames and crops, each click on the disk before add() returns.
    kCrops,   ///< The same without the frames.
    kBulk     ///< Crops, for a new participant who appears whole with finish(), or not at all.
  };

  ParticipantWriter(const Path& dataset, const std::string& id, Mode mode);
  ~ParticipantWriter();
  ParticipantWriter(const ParticipantWriter&) = delete;
  ParticipantWriter& operator=(const ParticipantWriter&) = delete;

  /// Numbers the click. After a failure, such as a full disk, the participant is as before.
  void add(Look look, std::span<const SeenFace> frames);
  /// Excludes a click.
  void take_back(int click) { flag_clicks(dataset_, participant_, {click}, true); }
  void finish();

  const Participant& participant() const { return participant_; }

 private:
  DatasetSample store(const Look& look, const SeenFace& seen, int number, std::vector<Path>& written) const;

  Path dataset_, folder_;
  Mode mode_;
  std::shared_ptr<QLockFile> lock_;
  Participant participant_;
  int next_click_ = 1;
};

}  // namespace gazemap
