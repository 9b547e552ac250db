#include "core/training/held_out.h"

#include "core/nets/architectures.h"
#include "core/training/batch.h"
#include "core/training/losses.h"

namespace gazemap {

HeldOutError held_out_error(const Model& model, ExampleSource& examples, Device device) {
  constexpr std::int64_t kMostExamples = 4096;
  constexpr std::int64_t kBatch = 32;
  const at::NoGradGuard no_gradients;
  const TorchNet net(model, {}, torch_device(device));
  const std::int64_t total = std::min(examples.size(), kMostExamples);
  std::vector<at::Tensor> errors;
  std::vector<at::Tensor> misses;
  for (std::int64_t first = 0; first < total; first += kBatch) {
    const Batch batch = Batch::of(examples.take(0, first, static_cast<int>(std::min(kBatch, total - first))),
                                  model.graph, torch_device(device));
    if (examples.has_real_faces()) batch.truth.select(1, 1).sub_(model.pitch_offset);
    const auto outputs = net.forward(batch.inputs, TorchNet::Mode::kInfer);
    errors.push_back(score(outputs, batch.truth, {}).errors);
    if (outputs.contains("gaze")) misses.push_back(angle_misses(outputs.at("gaze"), batch.truth));
  }
  if (errors.empty()) return {};
  const at::Tensor all = at::cat(errors);
  HeldOutError result{.count = all.numel(), .mean = all.mean().item<double>()};
  if (!misses.empty()) std::ranges::copy(to_vector(at::cat(misses).square().mean(0).sqrt()), result.rms_rad.begin());
  return result;
}

void fix_spread(Model& model, std::array<double, 2> spread_rad) {
  LayerWeights& last = model.weights.at(model.graph.outputs().at("gaze"));
  std::fill(last.weight.begin() + std::ssize(last.weight) / gaze_output::kCount * gaze_output::kLogSpread,
            last.weight.end(), 0.F);
  for (size_t axis = 0; axis < 2; ++axis) {
    last.bias[gaze_output::kLogSpread + axis] =
        static_cast<float>(std::log(spread_rad.at(axis) / gaze_output::kSpreadUnitRad));
  }
}

}  // namespace gazemap
