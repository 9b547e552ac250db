#include "core/training/losses.h"

#include <numbers>

#include "core/nets/architectures.h"

namespace gazemap {
namespace {

at::Tensor cell_slopes(const at::Tensor& logits, int axis) {
  const auto count = logits.size(axis);
  return (at::arange(count, logits.options().requires_grad(false)) + 0.5) *
             (2 * kMapReach / static_cast<double>(count)) -
         kMapReach;
}

at::Tensor probabilities(const at::Tensor& logits) {
  return logits.flatten(1).softmax(1).view({-1, logits.size(2), logits.size(3)});
}

/// A row per centre, summing to 1 over the cells.
at::Tensor gaussians(const at::Tensor& centres, const at::Tensor& cells, double deviation) {
  return ((cells.unsqueeze(0) - centres.unsqueeze(1)).square() / (-2 * deviation * deviation)).softmax(1);
}

at::Tensor degrees_between(const at::Tensor& a, const at::Tensor& b) {
  const auto direction = [](const at::Tensor& slopes) { return at::constant_pad_nd(slopes, {0, 1}, 1); };
  return at::cosine_similarity(direction(a), direction(b)).clamp_max(1).acos().rad2deg();
}

Score score_landmarks(const at::Tensor& output, const at::Tensor& truth) {
  namespace at_index = landmark_output;
  const at::Tensor face = truth.select(1, at_index::kFace);
  const at::Tensor miss = (output - truth).slice(1, 0, at_index::kFace) * face.unsqueeze(1);
  const at::Tensor corners = miss.slice(1, at_index::kCorners, at_index::kHead);
  const at::Tensor loss = 4 * corners.abs().mean() + 0.6 * miss.slice(1, at_index::kHead).abs().mean() +
                          0.3 * at::binary_cross_entropy_with_logits(output.select(1, at_index::kFace), face);
  const at::Tensor centres = corners.detach().view({-1, 2, 2, 2}).mean(2);
  return {.loss = loss, .errors = 100 * centres.norm(2, {2}).mean(1).index({face > 0})};
}

/// LiteGaze's L1 loss, or the regression baseline's squared one.
Score score_angles(const at::Tensor& output, const at::Tensor& truth, bool fixed_spread) {
  const at::Tensor miss = angle_misses(output, truth);
  const at::Tensor yaw = output.detach().select(1, gaze_output::kAngles);
  const at::Tensor pitch = output.detach().select(1, gaze_output::kAngles + 1);
  const at::Tensor errors = degrees_between(at::stack({yaw.tan(), pitch.tan() / yaw.cos()}, 1), truth.slice(1, 0, 2));
  if (fixed_spread) return {.loss = miss.square().mean(), .errors = errors};
  // The spread learns the likelihood of the misses, and does not steer the angles. Past 3 deviations they count less.
  const at::Tensor log_spread = output.slice(1, gaze_output::kLogSpread);
  const at::Tensor deviations = miss.detach() / (log_spread.exp() * gaze_output::kSpreadUnitRad);
  const at::Tensor unlikelihood =
      log_spread.mean() + at::huber_loss(deviations, at::zeros_like(deviations), at::Reduction::Mean, 3);
  return {.loss = miss.abs().mean() + 0.015 * unlikelihood, .errors = errors};
}

}  // namespace

at::Tensor angle_misses(const at::Tensor& gaze, const at::Tensor& truth) {
  const at::Tensor yaw = truth.select(1, 0).atan();
  return gaze.slice(1, gaze_output::kAngles, gaze_output::kLogSpread) -
         at::stack({yaw, (truth.select(1, 1) * yaw.cos()).atan()}, 1);
}

at::Tensor masked_cross_entropy(const at::Tensor& logits, const at::Tensor& slopes, double mask_deg) {
  const double deviation = std::tan(mask_deg * std::numbers::pi / 180);
  const at::Tensor rows = cell_slopes(logits, 2);
  const at::Tensor columns = cell_slopes(logits, 3);
  const at::Tensor masked =
      gaussians(rows, rows, deviation).t().matmul(probabilities(logits)).matmul(gaussians(columns, columns, deviation));
  const at::Tensor label = gaussians(slopes.select(1, 1), rows, deviation).unsqueeze(2) *
                           gaussians(slopes.select(1, 0), columns, deviation).unsqueeze(1);
  return -(label * (masked + 1e-10).log()).sum({1, 2}).mean();
}

at::Tensor mean_slopes(const at::Tensor& logits) {
  const at::Tensor map = probabilities(logits);
  return at::stack({map.sum(1).matmul(cell_slopes(logits, 3)), map.sum(2).matmul(cell_slopes(logits, 2))}, 1);
}

Score score(const std::map<std::string, at::Tensor>& outputs, const at::Tensor& truth, const Recipe& recipe) {
  if (outputs.contains("landmarks")) return score_landmarks(outputs.at("landmarks"), truth);
  if (outputs.contains("gaze")) return score_angles(outputs.at("gaze"), truth, recipe.fixed_spread);
  const at::Tensor gaze = truth.slice(1, 0, 2);
  const at::Tensor mean = mean_slopes(outputs.at("map"));
  at::Tensor loss =
      masked_cross_entropy(outputs.at("map"), gaze, recipe.mask_deg) + recipe.mean_weight * at::l1_loss(mean, gaze);
  if (outputs.contains("head"))
    loss = loss + recipe.mean_weight / 2 * at::l1_loss(outputs.at("head"), truth.slice(1, 2, 4));
  return {.loss = loss, .errors = degrees_between(mean.detach(), gaze)};
}

}  // namespace gazemap
