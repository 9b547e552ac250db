#pragma once

#include "core/gaze/profile.h"
#include "core/gaze/screen_map.h"
#include "core/search/catalogue.h"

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

  Observation observe(const Face& face) { return network_.observe(face); }
  ScreenMap screen_map(const Observation& observation) const;
  ScreenMap screen_map(const Face& face) { return screen_map(observe(face)); }

  /// Adds looks to the profile. They also tell whether the camera mirrors and, if `locate_camera`, whether it is
  /// below the screen. Throws an Error, and changes nothing, when none of them is usable.
  CalibrationReport calibrate(const std::vector<TargetLook>& looks, bool locate_camera);
  /// Holds until the next calibration, and is not saved.
  void correct_drift(const std::vector<TargetLook>& looks);
  /// Returns false, and learns nothing, when the person seems to have looked elsewhere.
  bool learn_from_click(const TargetLook& look);

  /// Takes the network of one that was made on another thread, so that tracking need not wait for it.
  void adopt_network(PersonalModel other);
  /// Takes another's profile and drift. It costs nothing while they are the same.
  void imitate(const PersonalModel& other);
  void set_profile(Profile profile);
  void set_rig(const Rig& rig) { profile_.rig = rig; }

  const Profile& profile() const { return profile_; }
  const Rig& rig() const { return profile_.rig; }
  const GazeNetwork& network() const { return network_; }

 private:
  void observe_profile();
  void remember(const Face& face, const KnownLook& look);
  void refit();
  void refit_drift();

  GazeNetwork network_;
  Profile profile_;
  std::vector<KnownLook> known_;  ///< The profile's looks, as the network sees them.
  std::vector<ProfileLook> drift_looks_;
  Calibration calibration_;
};

}  // namespace gazemap
