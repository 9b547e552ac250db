#include "core/training/losses.h"

#include "core/nets/architectures.h"
#include "core/training/examples.h"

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

}  // namespace

at::Tensor masked_cross_entropy(const at::Tensor& logits, const at::Tensor& slopes, double mask_deg) {
  const double deviation = std::tan(radians(mask_deg));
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

Score score(const Graph& graph, const std::vector<at::Tensor>& values, const at::Tensor& truth, const Recipe& recipe) {
  const auto output = [&](const std::string& name) { return values[graph.outputs().at(name)].to(at::kFloat); };
  if (is_landmark_network(graph)) return score_landmarks(output("landmarks"), truth);
  const at::Tensor gaze = truth.slice(1, 0, 2);
  const at::Tensor mean = mean_slopes(output("map"));
  at::Tensor loss =
      masked_cross_entropy(output("map"), gaze, recipe.mask_deg) + recipe.mean_weight * at::l1_loss(mean, gaze);
  if (graph.outputs().contains("head"))
    loss = loss + recipe.mean_weight / 2 * at::l1_loss(output("head"), truth.slice(1, 2, 4));
  return {.loss = loss, .errors = degrees_between(mean.detach(), gaze)};
}

}  // namespace gazemap
