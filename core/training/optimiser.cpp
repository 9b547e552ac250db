#include "core/training/optimiser.h"

#include <span>

namespace gazemap {
namespace {

constexpr double kMomentum = 0.9;
constexpr double kSquareMomentum = 0.999;
constexpr double kMuonStepShare = 0.2;  // Of the learning rate: about the size of Adam's usual step.
constexpr int kLargestMuonSide = 512;   // Past it, orthogonalising would cost more than the rest of the step.

/// A matrix, or a convolution's weights, with the longer side last.
at::Tensor lying(const at::Tensor& weights) {
  const at::Tensor matrix = weights.flatten(1);
  return matrix.size(0) > matrix.size(1) ? matrix.t() : matrix;
}

/// Brings each matrix's singular values near 1, by Newton-Schulz iteration. They come back padded with zeros.
at::Tensor orthogonalised(std::span<const at::Tensor> matrices, at::ScalarType type) {
  std::array<std::int64_t, 3> sizes{std::ssize(matrices)};
  for (const at::Tensor& matrix : matrices) {
    for (int axis = 0; axis < 2; ++axis) sizes.at(axis + 1) = std::max(sizes.at(axis + 1), matrix.size(axis));
  }
  at::Tensor x = matrices[0].new_zeros(sizes);
  for (int i = 0; i < sizes[0]; ++i) corner(x[i], matrices[i].sizes()).copy_(matrices[i]);
  x = x.div_(at::linalg_vector_norm(x, 2, {1, 2}, true) + 1e-12).to(type);
  for (int i = 0; i < 4; ++i) {
    const at::Tensor gram = x.bmm(x.mT());
    x = at::baddbmm(x, at::baddbmm(gram, gram, gram, -4.775, 2.0315), x, 3.4445);
  }
  return x;
}

/// Parameters that take the same kind of step. A GPU's time goes into starting its kernels, so they take it together.
struct Group {
  std::vector<at::Tensor> weights, gradients, means, squares;

  void step_by_adam(double rate, double steps_taken) const {
    if (weights.empty()) return;
    at::_foreach_lerp_(means, gradients, 1 - kMomentum);
    at::_foreach_lerp_(squares, at::_foreach_mul(gradients, gradients), 1 - kSquareMomentum);
    const auto scales = at::_foreach_div(squares, 1 - std::pow(kSquareMomentum, steps_taken));
    at::_foreach_sqrt_(scales);
    at::_foreach_add_(scales, 1e-8);
    at::_foreach_addcdiv_(weights, means, scales, -rate / (1 - std::pow(kMomentum, steps_taken)));
  }

  void step_by_muon(double rate, at::ScalarType type) const {
    std::vector<at::Tensor> updates;
    for (size_t i = 0; i < weights.size(); ++i) {
      updates.push_back(lying(gradients[i].lerp_(means[i].lerp_(gradients[i], 1 - kMomentum), kMomentum)));
    }
    // On a CPU, the padding would cost more than it saves.
    const size_t together = weights.empty() || weights[0].is_cpu() ? 1 : weights.size();
    at::Tensor padded;
    for (size_t i = 0; i < weights.size(); ++i) {
      if (i % together == 0) padded = orthogonalised(std::span(updates).subspan(i, together), type);
      const at::Tensor update = corner(padded[static_cast<int>(i % together)], updates[i].sizes());
      weights[i].add_((update.size(0) == weights[i].size(0) ? update : update.t()).reshape(weights[i].sizes()),
                      -rate * std::sqrt(update.size(1)));
    }
  }
};

}  // namespace

Optimiser::Optimiser(const std::vector<TorchNet::Parameter>& parameters, Recipe recipe, bool bfloat16)
    : recipe_(std::move(recipe)), bfloat16_(bfloat16) {
  for (const auto& parameter : parameters) {
    numbers_[parameter.tensor.data_ptr()] = moments_.size();
    moments_.insert(moments_.end(), {at::zeros_like(parameter.tensor), at::zeros_like(parameter.tensor)});
  }
}

void Optimiser::step(const std::vector<TorchNet::Parameter>& used, std::int64_t number, std::int64_t total) {
  const at::NoGradGuard no_gradients;
  const auto taken = static_cast<double>(number + 1);
  double rate = recipe_.learning_rate;
  if (recipe_.anneal)
    rate *= std::min({1.0, taken / 50, 1.25 * static_cast<double>(total - number) / static_cast<double>(total)});
  Group plain;
  Group matrices;
  Group large_matrices;
  for (const auto& [tensor, hidden_matrix] : used) {
    if (!tensor.grad().defined()) continue;
    if (hidden_matrix) tensor.mul_(1 - rate * recipe_.weight_decay);
    Group* group = &plain;
    if (hidden_matrix && recipe_.optimiser == "muon")
      group =
          std::min(tensor.size(0), tensor.numel() / tensor.size(0)) <= kLargestMuonSide ? &matrices : &large_matrices;
    const size_t first = numbers_.at(tensor.data_ptr());
    group->weights.push_back(tensor);
    group->gradients.push_back(std::exchange(tensor.mutable_grad(), {}));
    group->means.push_back(corner(moments_[first], tensor.sizes()));
    group->squares.push_back(corner(moments_[first + 1], tensor.sizes()));
  }
  plain.step_by_adam(rate, taken);
  large_matrices.step_by_adam(kMuonStepShare * rate, taken);
  matrices.step_by_muon(kMuonStepShare * rate, bfloat16_ ? at::kBFloat16 : at::kFloat);
}

}  // namespace gazemap
