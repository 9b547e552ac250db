#pragma once

#include "core/capture/source.h"
#include "core/face/blink.h"
#include "core/gaze/personal_model.h"
#include "core/gaze/regions.h"
#include "core/gaze/smoother.h"

namespace gazemap {

enum class Status : std::uint8_t { kOk, kBlink, kNoFace };

constexpr std::array<std::string_view, 3> kStatusNames{"ok", "blink", "no_face"};
inline std::string_view status_name(Status status) { return kStatusNames.at(static_cast<size_t>(status)); }

struct GazeEstimate {
  ScreenMap map;
  double p_on_screen = 0;
  Region region_75, region_95;

  static GazeEstimate of(const ScreenMap& map);
  /// Just past the edge is still a look at the edge.
  bool is_on_screen() const { return cv::Rect2d({}, map.screen_px).contains(map.point_px) || p_on_screen > 0.25; }
};

/// What each stage of tracking took.
struct StageTimes {
  Clock::duration face{}, network{}, map{}, regions{};
};

/// The answer for one frame. Nothing in it is carried over from a frame that had one.
struct GazeSample {
  Frame frame;
  std::optional<Face> face;
  std::optional<GazeEstimate> gaze;
  StageTimes times;

  Status status() const {
    if (!face) return Status::kNoFace;
    return gaze ? Status::kOk : Status::kBlink;
  }
};

struct TrackerOptions {
  std::string model = kDefaultModel;
  Profile profile;  ///< Without looks, just the rig.
  Device device = Device::kAuto;
  int threads = 1;
  bool stills = false;  ///< Treat each frame on its own.
  bool smooth = true;
};

/// From frames to gaze: the one engine behind the window and the command line. Not for two threads at once.
class Tracker {
 public:
  explicit Tracker(const TrackerOptions& options);

  GazeSample track(const Frame& frame);

  /// The largest face in a still.
  std::optional<Face> find_face(const cv::Mat3b& bgr);
  /// Call between unrelated videos.
  void restart();
  void set_smoothing(bool smooth) { smooth_ = smooth; }

  bool is_smoothing() const { return smooth_; }

  PersonalModel& personal() { return personal_; }

 private:
  Camera camera_for(const cv::Mat3b& bgr) const {
    return Camera::for_image(bgr.size(), personal_.rig().camera_fov_deg);
  }

  PersonalModel personal_;
  FaceTracker faces_;
  BlinkDetector blinks_;
  Smoother smoother_;
  bool stills_, smooth_;
};

}  // namespace gazemap
