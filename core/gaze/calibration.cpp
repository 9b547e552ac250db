#include "core/gaze/calibration.h"

#include <algorithm>
#include <numbers>

#include "core/base/statistics.h"

namespace gazemap {
namespace {

using Terms = Calibration::Terms;
using TermMatrix = Calibration::TermMatrix;

/// What is expected of real faces along one axis, as deviations in slope. docs/accuracy.md says where they come from.
struct AxisPrior {
  double bias;         ///< Between people.
  double gain;         ///< Of the axis's own estimate, around 1.
  double cross_gain;   ///< Of the other axis's.
  double pose;         ///< The part of the bias that changes with the head's pose and distance.
  double map_stretch;  ///< Real frame-to-frame error, as a multiple of the map's own spread...
  double noise;        ///< ...plus this much whatever the map says.
  double drift;        ///< Since calibration.
};

constexpr std::array<AxisPrior, 2> kPriors{{
    {.bias = 0.018,
     .gain = 0.13,
     .cross_gain = 0.05,
     .pose = 0.03,
     .map_stretch = 0.75,
     .noise = 0.015,
     .drift = 0.008},
    {.bias = 0.042, .gain = 0.2, .cross_gain = 0.05, .pose = 0.05, .map_stretch = 0.65, .noise = 0.015, .drift = 0.015},
}};

constexpr double kStrayShare = 0.05;
constexpr double kStrayDensity = 1.5;  // Per unit of slope squared: stray looks land anywhere near the screen.
constexpr double kMostSquares = 5;
constexpr double kPriorTargets = 4;  // The usual person's noise weighs as much as this many targets.

/// The waves are random Fourier features (Rahimi and Recht 2007). They make the pose's part of the bias a Gaussian
/// process: what was learnt holds in the poses where it was learnt, and regions widen away from them.
Terms terms_of(const Observation& observation) {
  static const auto waves = [] {
    const cv::Vec3d reach(0.14, 0.14, 0.17);  // Of the head's slopes and its log distance.
    std::array<cv::Vec3d, Calibration::kWaves> drawn;
    cv::RNG(0x9E3779B9)
        .fill(cv::Mat(drawn, false), cv::RNG::NORMAL, cv::Scalar(),
              cv::Scalar(1 / reach[0], 1 / reach[1], 1 / reach[2]));
    return drawn;
  }();
  const Slope usual(0, 0.18);
  const Slope look = observation.map.mean - usual;
  const cv::Vec3d pose(observation.head.x, observation.head.y, std::log(cv::norm(observation.eyes_in_camera_mm)));
  Terms terms;
  int next = 0;
  for (const double linear : {1.0, look.x, look.y}) terms[next++] = linear;
  for (const cv::Vec3d& wave : waves) {
    terms[next++] = std::sin(wave.dot(pose));
    terms[next++] = std::cos(wave.dot(pose));
  }
  return terms;
}

Terms prior_variances(int axis) {
  const AxisPrior& prior = kPriors.at(axis);
  Terms deviations = Terms::all(prior.pose / std::sqrt(Calibration::kWaves));
  deviations[0] = prior.bias;
  deviations[1 + axis] = prior.gain;
  deviations[2 - axis] = prior.cross_gain;
  return deviations.mul(deviations);
}

double usual_variance(const Observation& observation, int axis) {
  const AxisPrior& prior = kPriors.at(axis);
  return prior.map_stretch * prior.map_stretch * observation.map.variance[axis] + prior.noise * prior.noise;
}

/// A look, as the regression sees it.
struct Row {
  Terms terms;
  cv::Vec2d error, variance;
  double share = 1;  ///< Of its target.
  double trust = 1;  ///< The probability that it is not a stray look.
};

/// The rows of each target in turn.
std::vector<std::span<Row>> split_by_target(std::span<const KnownLook> looks, std::span<Row> rows) {
  std::vector<std::span<Row>> targets;
  for (size_t first = 0, end = 1; end <= looks.size(); ++end) {
    if (end < looks.size() && looks[end].target_in_camera_mm == looks[first].target_in_camera_mm) continue;
    for (Row& row : targets.emplace_back(rows.subspan(first, end - first)))
      row.share = 1.0 / static_cast<double>(end - first);
    first = end;
  }
  return targets;
}

/// Bayes' rule for some rows. A `scale` of 1 over the noise's adds them to the fit, and its negative takes them out.
void update(Calibration::Axis& fit, std::span<const Row> rows, int axis, double scale) {
  for (const Row& row : rows) {
    const double weight = scale * row.share * row.trust / row.variance[axis];
    const Terms pull = fit.covariance * row.terms;
    const Terms gain = pull * (weight / (1 + weight * row.terms.dot(pull)));
    fit.weights += gain * (row.error[axis] - fit.weights.dot(row.terms));
    fit.covariance -= gain * pull.t();
  }
}

Calibration::Axis prior_fit(int axis, double noise_scale = 1) {
  return {.covariance = TermMatrix::diag(prior_variances(axis)), .noise_scale = noise_scale};
}

cv::Vec2d median_of(std::span<const Row> rows) {
  std::array<std::vector<double>, 2> errors;
  for (const Row& row : rows) {
    for (int axis = 0; axis < 2; ++axis) errors.at(axis).push_back(row.error[axis]);
  }
  return {median(errors[0]), median(errors[1])};
}

/// Sets the row's trust from how far it lies from a prediction, and returns the log of its likelihood.
double weigh(Row& row, const cv::Vec2d& miss, const cv::Vec2d& variance) {
  const double genuine = (1 - kStrayShare) *
                         std::exp(-(miss[0] * miss[0] / variance[0] + miss[1] * miss[1] / variance[1]) / 2) /
                         (2 * std::numbers::pi * std::sqrt(variance[0] * variance[1]));
  const double either = genuine + kStrayShare * kStrayDensity;
  row.trust = genuine / either;
  return row.share * std::log(either);
}

}  // namespace

Calibration::Calibration() : axes_{prior_fit(0), prior_fit(1)} {}

Calibration::Calibration(std::span<const KnownLook> looks) : Calibration() {
  constexpr int kRounds = 6;
  if (looks.empty()) return;
  std::vector<Row> rows;
  for (const auto& [observation, target] : looks) {
    rows.push_back({.terms = terms_of(observation),
                    .error = observation.slope_to(target) - observation.estimate(),
                    .variance = {usual_variance(observation, 0), usual_variance(observation, 1)}});
  }
  const auto targets = split_by_target(looks, rows);
  const cv::Vec2d typical_error = median_of(rows);
  for (Row& row : rows) weigh(row, row.error - typical_error, 4 * row.variance);

  // Each target is judged by a fit to the others, so a stray look cannot vouch for itself, and noise is held-out noise.
  for (int round = 0; round <= kRounds; ++round) {
    for (int axis = 0; axis < 2; ++axis) {
      Axis& fit = axes_.at(axis) = prior_fit(axis, axes_.at(axis).noise_scale);
      update(fit, rows, axis, 1 / fit.noise_scale);
    }
    if (round == kRounds) break;
    held_out_.clear();
    log_score_ = 0;
    cv::Vec2d squares = cv::Vec2d::all(kPriorTargets);
    // One less, since a variance that is only estimated must be allowed to be larger.
    const double evidence = kPriorTargets + static_cast<double>(targets.size()) - 1;
    for (const std::span<Row> target : targets) {
      std::array<Axis, 2> others = axes_;
      for (int axis = 0; axis < 2; ++axis) update(others.at(axis), target, axis, -1 / others.at(axis).noise_scale);
      for (Row& row : target) {
        cv::Vec2d shift;
        cv::Vec2d variance;
        for (int axis = 0; axis < 2; ++axis) {
          const Axis& fit = others.at(axis);
          shift[axis] = fit.weights.dot(row.terms);
          variance[axis] = fit.noise_scale * row.variance[axis] + row.terms.dot(fit.covariance * row.terms);
        }
        const cv::Vec2d miss = row.error - shift;
        log_score_ += weigh(row, miss, variance);
        for (int axis = 0; axis < 2; ++axis) {
          // Capped, not dropped: one stray look should cost little, but many are this person's noise.
          squares[axis] += row.share * others.at(axis).noise_scale *
                           std::min(kMostSquares, miss[axis] * miss[axis] / variance[axis]);
        }

        held_out_.push_back(looks[held_out_.size()].observation.estimate() + Slope(shift));
      }
    }
    for (int axis = 0; axis < 2; ++axis) axes_.at(axis).noise_scale = squares[axis] / evidence;
  }
  for (int axis = 0; axis < 2; ++axis) {
    const Terms& weights = axes_.at(axis).weights;
    log_score_ -= weights.dot(weights.div(prior_variances(axis))) / 2;
  }
  for (const Row& row : rows) accepted_.push_back(row.trust > 0.5);
}

Correction Calibration::correct(const Observation& observation) const {
  const Terms terms = terms_of(observation);
  Correction correction{.mean = observation.estimate() + drift_ +
                                Slope(axes_[0].weights.dot(terms), axes_[1].weights.dot(terms))};
  for (int axis = 0; axis < 2; ++axis) {
    const AxisPrior& prior = kPriors.at(axis);
    const Axis& fit = axes_.at(axis);
    const double personal = terms.dot(fit.covariance * terms) + prior.drift * prior.drift;
    correction.stretch[axis] = std::sqrt(fit.noise_scale) * prior.map_stretch;
    correction.added_variance[axis] = fit.noise_scale * prior.noise * prior.noise + personal;
    correction.variance[axis] = fit.noise_scale * usual_variance(observation, axis) + personal;
  }
  return correction;
}

void Calibration::remove_drift(std::span<const KnownLook> looks) {
  drift_ = {};
  std::vector<Row> rows;
  for (const auto& [observation, target] : looks)
    rows.push_back({.error = observation.slope_to(target) - correct(observation).mean});
  if (!rows.empty()) drift_ = Slope(median_of(rows));
}

}  // namespace gazemap
