#include "core/gaze/personal_model.h"

#include <format>

#include "core/base/error.h"
#include "core/face/blink.h"

namespace gazemap {
namespace {

std::vector<KnownLook> aimed(std::vector<KnownLook> known, const std::vector<TargetLook>& looks, const Rig& rig) {
  for (size_t i = 0; i < known.size(); ++i) known[i].target_in_camera_mm = rig.point_in_camera_mm(looks[i].target_px);
  return known;
}

/// Copies of a look share their picture.
bool same_looks(const std::vector<ProfileLook>& some, const std::vector<ProfileLook>& others) {
  const auto picture = [](const ProfileLook& look) { return look.face.image.bgr.data; };
  return std::ranges::equal(some, others, {}, picture, picture);
}

/// The rig as given, mirrored, or with its camera on the other edge: whichever explains the looks clearly best.
Rig likeliest_rig(const Rig& given, const std::vector<KnownLook>& known, const std::vector<TargetLook>& looks,
                  bool locate_camera) {
  constexpr double kLogOddsAgainstChange = 4;
  Rig best = given;
  double best_score = -std::numeric_limits<double>::infinity();
  for (const bool flip : {false, true}) {
    for (const bool move : {false, true}) {
      if (move && !locate_camera) continue;
      Rig rig = given;
      rig.mirrored = given.mirrored != flip;
      if (move) rig.camera_mm = given.camera_is_below() ? Rig().camera_mm : given.camera_below_mm();
      const double score = Calibration(aimed(known, looks, rig)).log_score() - (flip ? kLogOddsAgainstChange : 0) -
                           (move ? kLogOddsAgainstChange : 0);
      if (score > best_score) best = rig;
      best_score = std::max(best_score, score);
    }
  }
  return best;
}

}  // namespace

std::string CalibrationReport::summary() const {
  std::string text =
      std::format("Mean error {:.0f} px, {:.1f} cm, {:.1f}°. Used {} of {} pictures.", error_px, error_cm, error_deg,
                  std::ranges::count(points, true, &Point::accepted), points.size());
  if (is_poor())
    text += " The eyes did not follow the targets well: check the light and the screen's size, and try again.";
  if (rig.mirrored) text += " The camera mirrors its picture.";
  if (rig.camera_is_below()) text += " The camera is below the screen.";
  return text;
}

PersonalModel::PersonalModel(const std::string& model, Profile profile, Device device, int threads)
    : network_(find_model(model, {device, threads}), device, threads), profile_(std::move(profile)) {
  observe_profile();
}

ScreenMap PersonalModel::screen_map(const Observation& observation) const {
  return project_to_screen(rig(), observation, calibration_.correct(observation));
}

void PersonalModel::adopt_network(PersonalModel other) {
  other.imitate(*this);
  *this = std::move(other);
}

void PersonalModel::imitate(const PersonalModel& other) {
  profile_.rig = other.rig();
  const bool same_profile = same_looks(profile_.looks, other.profile_.looks);
  if (same_profile && same_looks(drift_looks_, other.drift_looks_)) return;
  profile_.looks = other.profile_.looks;
  drift_looks_ = other.drift_looks_;
  same_profile ? refit_drift() : observe_profile();
}

void PersonalModel::set_profile(Profile profile) {
  const bool same_profile = same_looks(profile_.looks, profile.looks);
  profile_ = std::move(profile);
  drift_looks_.clear();
  same_profile ? refit_drift() : observe_profile();
}

void PersonalModel::observe_profile() {
  known_.clear();
  for (const auto& [face, target] : profile_.looks) known_.push_back({network_.observe(face), target});
  refit();
}

void PersonalModel::refit() {
  calibration_ = Calibration(known_);
  refit_drift();
}

void PersonalModel::refit_drift() {
  std::vector<KnownLook> drift;
  for (const auto& [face, target] : drift_looks_) drift.push_back({network_.observe(face), target});
  calibration_.remove_drift(drift);
}

void PersonalModel::remember(const Face& face, const KnownLook& look) {
  profile_.looks.push_back(
      {.face = {.image = face.image.trimmed(), .head = face.head}, .target_in_camera_mm = look.target_in_camera_mm});
  known_.push_back(look);
}

CalibrationReport PersonalModel::calibrate(const std::vector<TargetLook>& all_looks, bool locate_camera) {
  std::vector<TargetLook> looks = all_looks;
  std::erase_if(looks, [](const TargetLook& look) { return eyes_shut(look.face.opening_mm); });
  if (looks.empty()) throw Error("no picture shows a face with open eyes");
  if (known_.size() + looks.size() > Profile::kMaxLooks) {
    throw Error(std::format("a profile holds at most {} pictures; start a new one, with fewer", Profile::kMaxLooks));
  }
  std::vector<KnownLook> fresh;
  for (const TargetLook& look : looks) fresh.push_back({.observation = network_.observe(look.face)});
  CalibrationReport report{.rig = likeliest_rig(rig(), fresh, looks, locate_camera)};
  fresh = aimed(std::move(fresh), looks, report.rig);
  std::vector<KnownLook> all = known_;
  all.insert(all.end(), fresh.begin(), fresh.end());
  const Calibration fitted(all);

  const auto count = static_cast<double>(looks.size());
  for (size_t i = 0; i < looks.size(); ++i) {
    const auto& [observation, target] = fresh[i];
    const Slope estimate = fitted.held_out_estimates()[known_.size() + i];
    const cv::Point2d estimate_px = point_on_screen(report.rig, observation, estimate);
    report.points.push_back({looks[i].target_px, estimate_px, fitted.accepted()[known_.size() + i]});
    report.error_px += cv::norm(estimate_px - looks[i].target_px) / count;
    report.error_cm += cv::norm(report.rig.to_mm(estimate_px - looks[i].target_px)) / 10 / count;
    report.error_deg += angle_between_deg(direction_of(estimate), direction_of(observation.slope_to(target))) / count;
  }
  profile_.rig = report.rig;
  for (size_t i = 0; i < looks.size(); ++i) remember(looks[i].face, fresh[i]);
  drift_looks_.clear();
  calibration_ = fitted;
  return report;
}

void PersonalModel::correct_drift(const std::vector<TargetLook>& looks) {
  if (looks.empty()) throw Error("no picture shows a face with open eyes");
  drift_looks_.clear();
  for (const auto& [face, target_px] : looks) drift_looks_.push_back({face, rig().point_in_camera_mm(target_px)});
  refit_drift();
}

bool PersonalModel::learn_from_click(const TargetLook& look) {
  constexpr double kFarthestDeviations = 3;
  if (eyes_shut(look.face.opening_mm) || known_.size() >= Profile::kMaxLooks) return false;
  const KnownLook known{network_.observe(look.face), rig().point_in_camera_mm(look.target_px)};
  const Correction expected = calibration_.correct(known.observation);
  const Slope miss = known.observation.slope_to(known.target_in_camera_mm) - expected.mean;
  if (std::hypot(miss.x / std::sqrt(expected.variance[0]), miss.y / std::sqrt(expected.variance[1])) >
      kFarthestDeviations)
    return false;
  remember(look.face, known);
  refit();
  return true;
}

}  // namespace gazemap
