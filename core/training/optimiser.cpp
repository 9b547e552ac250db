#include "core/training/optimiser.h"

namespace gazemap {
namespace {

constexpr double kMomentum = 0.9;
constexpr double kSquareMomentum = 0.999;
constexpr int kLargestMuonSide = 512;  // Past it, orthogonalising would cost more than the rest of the step.

/// Brings all singular values near 1, by Newton-Schulz iteration, then scales to the size of a step of Adam.
at::Tensor orthogonalised(const at::Tensor& update, at::ScalarType type) {
  const at::Tensor matrix = update.flatten(1);
  const bool tall = matrix.size(0) > matrix.size(1);
  at::Tensor x = ((tall ? matrix.t() : matrix) / (matrix.norm() + 1e-12)).to(type).contiguous();
  for (int i = 0; i < 4; ++i) {
    const at::Tensor gram = x.mm(x.t());
    x = at::addmm(x, at::addmm(gram, gram, gram, -4.775, 2.0315), x, 3.4445);
  }
  return (tall ? x.t() : x).reshape(update.sizes()) * (0.2 * std::sqrt(x.size(1)));
}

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
  for (const auto& [tensor, hidden_matrix] : used) {
    const at::Tensor gradient = std::exchange(tensor.mutable_grad(), {});
    if (!gradient.defined()) continue;
    const size_t first = numbers_.at(tensor.data_ptr());
    const at::Tensor mean = corner(moments_[first], tensor.sizes()).lerp_(gradient, 1 - kMomentum);
    if (hidden_matrix) tensor.mul_(1 - rate * recipe_.weight_decay);
    if (hidden_matrix && recipe_.optimiser == "muon" &&
        std::min(tensor.size(0), tensor[0].numel()) <= kLargestMuonSide) {
      tensor.add_(orthogonalised(gradient.lerp(mean, kMomentum), bfloat16_ ? at::kBFloat16 : at::kFloat), -rate);
    } else {
      const at::Tensor square =
          corner(moments_[first + 1], tensor.sizes()).lerp_(gradient.square(), 1 - kSquareMomentum);
      tensor.addcdiv_(
          mean, (square / (1 - std::pow(kSquareMomentum, taken))).sqrt_().add_(1e-8),
          -rate * (hidden_matrix && recipe_.optimiser == "muon" ? 0.2 : 1) / (1 - std::pow(kMomentum, taken)));
    }
  }
}

}  // namespace gazemap
