#pragma once

#include <deque>

#include "core/collection/participant_writer.h"
#include "core/collection/protocol.h"
#include "core/gaze/tracker.h"
#include "core/imaging/random.h"

namespace gazemap {

/// Takes one participant through a protocol, from where their samples show that they stopped.
class Collector {
 public:
  /// Anything but kAccepted repeats the target.
  enum class Verdict : std::uint8_t { kAccepted, kMissed, kBlink, kNoFace };
  /// Sessions and recordings count from 1.
  struct Place {
    int session = 1, recording = 1;
    double elapsed_s = 0;
  };

  /// Call it once the participant has agreed to the protocol's consent text, which it notes in their folder.
  Collector(const Path& dataset, const std::string& id, Protocol protocol, const Rig& rig);

  /// Shows the target. Time counts only from here until pause().
  void resume(Clock::time_point now);
  void pause();
  bool is_running() const { return running_; }

  /// A click on the target is judged once the frames after it have come.
  std::optional<Verdict> click(cv::Point2d screen_point_px, Clock::time_point when);
  /// Stores an accepted click before it returns, and pauses at the end of a recording. Throws an Error if it cannot.
  std::optional<Verdict> see(const GazeSample& sample);
  /// Excludes the latest click of this sitting, and shows its target again. False if there is none.
  bool undo();

  bool is_finished() const { return place_.session > protocol_.sessions; }
  /// The next session may not start until another day.
  bool must_wait() const;

  cv::Point2d target_px() const { return target_px_; }
  const Place& place() const { return place_; }
  const Protocol::Recording& recording() const { return protocol_.recordings.at(place_.recording - 1); }
  const Protocol& protocol() const { return protocol_; }
  const Rig& rig() const { return rig_; }
  const Participant& participant() const { return writer_.participant(); }

 private:
  struct Click {
    cv::Point2d point_px;
    Clock::time_point when;
  };
  Verdict judge(const Click& click);
  void store(const Click& click, std::span<const SeenFace> frames);
  void find_place();
  void move_target();

  Protocol protocol_;
  Rig rig_;
  ParticipantWriter writer_;
  Random random_;
  Place place_;
  cv::Point2d target_px_;
  Clock::time_point shown_;
  bool running_ = false;
  std::deque<GazeSample> recent_;
  std::optional<Click> pending_;
  std::vector<Look> undoable_;
};

}  // namespace gazemap
