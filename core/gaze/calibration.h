#pragma once

#include <span>

#include "core/gaze/direction_map.h"

namespace gazemap {

/// A frame in which the person looked at a known point.
struct KnownLook {
  Observation observation;
  cv::Vec3d target_in_camera_mm;
};

/// How to turn one frame's DirectionMap into the true distribution of gaze.
struct Correction {
  Slope mean;
  cv::Vec2d stretch;         ///< Of the map about its mean.
  cv::Vec2d added_variance;  ///< Error that the map knows nothing of.
  cv::Vec2d variance;        ///< Both together.
};

/// One person's bias, by robust Bayesian regression of the network's error. With no looks it is the prior, which
/// corrects nothing and is as wide as people differ.
class Calibration {
 public:
  Calibration();
  /// Consecutive looks at one target count together as a single piece of evidence.
  explicit Calibration(std::span<const KnownLook> looks);

  Correction correct(const Observation& observation) const;

  /// Moves all estimates so that these looks, at one point, land on it.
  void remove_drift(std::span<const KnownLook> looks);

  /// For each look, what the other targets predict for it.
  const std::vector<Slope>& held_out_estimates() const { return held_out_; }
  /// Whether each look was used, or taken for a stray one.
  const std::vector<bool>& accepted() const { return accepted_; }
  /// How well the model explains the looks, for choosing between guesses at the rig.
  double log_score() const { return log_score_; }

  /// A constant, the two slopes, and the sines and cosines of some waves over the head's pose.
  static constexpr int kWaves = 24;
  static constexpr int kTerms = 3 + 2 * kWaves;
  using Terms = cv::Vec<double, kTerms>;
  using TermMatrix = cv::Matx<double, kTerms, kTerms>;

  struct Axis {
    Terms weights;
    TermMatrix covariance;
    double noise_scale = 1;  ///< Of variance, against the usual person.
  };

 private:
  std::array<Axis, 2> axes_;
  Slope drift_;
  std::vector<Slope> held_out_;
  std::vector<bool> accepted_;
  double log_score_ = 0;
};

}  // namespace gazemap
