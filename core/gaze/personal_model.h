#pragma once

#include "core/gaze/profile.h"
#include "core/gaze/screen_map.h"

namespace gazemap {

/// A face that looked at a point on the current screen.
struct TargetLook {
  Face face;
  cv::Point2d target_px;
};

/// How a calibration went. Each estimate comes from a fit that left its target out.
struct CalibrationReport {
  struct Point {
    cv::Point2d target_px, estimate_px;
    bool accepted;
  };
  Rig rig;
  std::vector<Point> points;
  double error_px = 0, error_cm = 0, error_deg = 0;  ///< Means over all points, rejected ones too.

  /// Hardly better than always answering the screen's centre.
  bool is_poor() const { return error_px > 0.25 * std::hypot(rig.screen_px.width, rig.screen_px.height); }
  std::string summary() const;
};

/// A gaze network together with one person's profile, kept fitted to each other.
class PersonalModel {
 public:
  PersonalModel(const std::string& model, Profile profile, Device device, int threads);

  ScreenMap screen_map(const Face& face);

  /// Adds looks to the profile. They also tell whether the camera mirrors and, if `locate_camera`, whether it is
  /// below the screen. Throws an Error, and changes nothing, when none of them is usable.
  CalibrationReport calibrate(const std::vector<TargetLook>& looks, bool locate_camera);
  /// Holds until the next calibration, and is not saved.
  void correct_drift(const std::vector<TargetLook>& looks);
  /// Returns false, and learns nothing, when the person seems to have looked elsewhere.
  bool learn_from_click(const TargetLook& look);

  void set_model(const std::string& model);
  void set_profile(Profile profile);
  void set_rig(const Rig& rig) { profile_.rig = rig; }

  const Profile& profile() const { return profile_; }
  const Rig& rig() const { return profile_.rig; }

 private:
  void observe_profile();
  void remember(const Face& face, const KnownLook& look);
  void refit();

  Device device_;
  int threads_;
  GazeNetwork network_;
  Profile profile_;
  std::vector<KnownLook> known_;  ///< The profile's looks, as the network sees them.
  std::vector<ProfileLook> drift_looks_;
  Calibration calibration_;
};

}  // namespace gazemap
