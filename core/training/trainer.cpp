#include "core/training/trainer.h"

#include <ATen/Parallel.h>

#include <format>
#include <numeric>

#include "core/base/error.h"
#include "core/base/json_types.h"
#include "core/base/parallel.h"
#include "core/nets/architectures.h"
#include "core/training/examples.h"
#include "core/training/losses.h"
#include "core/training/optimiser.h"

namespace gazemap {
namespace {

constexpr DocumentFormat kCheckpointFormat{.name = "checkpoint", .version = 1};
constexpr size_t kMaxHeldOut = 4096;

struct Item {
  const SampleSet* set;
  const Sample* sample;
};

std::vector<Item> select(const TrainingJob& job, const Graph& graph, bool held_out) {
  std::vector<Item> items;
  for (const SampleSet& set : job.data) {
    for (const Sample& sample : set.samples) {
      if (sample.held_out == held_out && can_learn_from(graph, sample)) items.push_back({&set, &sample});
    }
  }
  return items;
}

/// Runs the network on some items. Example `first + i` always gets the same random numbers.
Score run_batch(TorchNet& net, std::span<const Item> items, std::int64_t first, bool training, const Recipe& recipe,
                at::Device device) {
  const Graph& graph = net.graph();
  std::vector<Example> examples(items.size());
  parallel_for(static_cast<int>(items.size()), [&](int i) {
    Random random(training ? recipe.seed : 0, first + i);
    examples[i] = make_example(
        graph, *items[i].set, *items[i].sample,
        training ? recipe
                 : Recipe{.augment = false, .jitter = is_landmark_network(graph) ? recipe.jitter : Recipe().jitter},
        random);
  });
  const auto stacked = [&](auto part) {
    std::vector<at::Tensor> rows;
    for (Example& example : examples) rows.push_back(at::from_blob(part(example).data(), std::ssize(part(example))));
    return at::stack(rows).to(device);
  };
  std::vector<at::Tensor> inputs;
  for (int i = 0; i < std::ssize(graph.inputs()); ++i) {
    const Shape& shape = graph.shape(i);
    inputs.push_back(stacked([i](Example& e) -> auto& {
                       return e.inputs[i];
                     }).view({-1, shape.channels, shape.height, shape.width}));
  }
  return score(graph, net.forward(inputs, training), stacked([](Example& e) -> auto& { return e.truth; }), recipe);
}

void save_checkpoint(const Path& file, const Json& job, int step, const std::vector<at::Tensor>& state) {
  std::vector<Bytes> tensors;
  for (const at::Tensor& tensor : state) {
    const at::Tensor flat = tensor.detach().cpu().contiguous();
    const auto* start = static_cast<const std::uint8_t*>(flat.data_ptr());
    tensors.emplace_back(start, start + flat.nbytes());
  }
  write_document(file, kCheckpointFormat, {{"job", job}, {"step", step}, {"tensors", tensors}});
}

/// Returns the step to go on from.
int load_checkpoint(const Path& file, const Json& job, const std::vector<at::Tensor>& state) {
  int step = 0;
  read_document(file, kCheckpointFormat, [&](const Json& json) {
    if (json.at("job") != job) throw Error("is from another recipe or other data; delete it, or choose another output");
    const at::NoGradGuard no_gradients;
    for (size_t i = 0; i < state.size(); ++i) {
      Bytes bytes = json.at("tensors").at(i);
      if (bytes.size() != state[i].nbytes()) throw Error("the checkpoint does not fit the network");
      state[i].copy_(at::from_blob(bytes.data(), state[i].sizes()));
    }
    step = json.at("step").get<int>();
    if (step < 0) throw Error("the checkpoint is damaged");
  });
  return step;
}

TrainingResult validate(TorchNet& net, std::vector<Item> items, const Recipe& recipe, at::Device device) {
  const at::NoGradGuard no_gradients;
  items.resize(std::min(items.size(), kMaxHeldOut));
  TrainingResult result{.finished = true, .error_unit = is_landmark_network(net.graph()) ? "% of the eye gap" : "°"};
  double sum = 0;
  for (size_t first = 0; first < items.size(); first += recipe.batch) {
    const auto batch = std::span(items).subspan(first, std::min<size_t>(recipe.batch, items.size() - first));
    const at::Tensor errors = run_batch(net, batch, static_cast<std::int64_t>(first), false, recipe, device).errors;
    sum += errors.sum().item<double>();
    result.held_out_count += static_cast<int>(errors.numel());
  }
  result.held_out_error = sum / std::max(1, result.held_out_count);
  return result;
}

}  // namespace

TrainingResult train(const TrainingJob& job, const std::function<bool(const TrainingProgress&)>& report) {
  const Recipe& recipe = job.recipe;
  const at::Device device = torch_device(job.device);
  at::set_num_threads(job.threads);
  at::Context::setFlushDenormal(true);  // The masks' tails would slow the CPU severalfold.
  at::manual_seed(recipe.seed);
  TorchNet net(recipe.architecture.ends_with(".gazemodel") ? Model::load(recipe.architecture).graph
                                                           : make_architecture(recipe.architecture),
               {.batch_norm = recipe.batch_norm, .dropout = recipe.dropout, .bfloat16 = job.bfloat16}, device);
  Optimiser optimiser(net.parameters(), recipe, job.bfloat16);
  std::vector<at::Tensor> state = net.state();
  state.insert(state.end(), optimiser.state().begin(), optimiser.state().end());

  const std::vector<Item> items = select(job, net.graph(), false);
  const int steps_per_epoch = static_cast<int>(items.size()) / recipe.batch;
  if (steps_per_epoch == 0) {
    throw Error(std::format("only {} samples can be trained on, fewer than a batch of {}", items.size(), recipe.batch));
  }
  if (recipe.epochs * static_cast<double>(items.size()) > 2e9)
    throw Error("past the limit of two billion images; use fewer epochs");
  const int steps = std::max(1, cvRound(recipe.epochs * steps_per_epoch));
  const Json identity{{"recipe", recipe.as_json()}, {"samples", items.size()}};
  int step = std::filesystem::exists(job.checkpoint()) ? load_checkpoint(job.checkpoint(), identity, state) : 0;

  TrainingProgress progress{.images_total = steps * recipe.batch};
  std::vector<Item> order;
  auto next_checkpoint = std::chrono::steady_clock::now();  // At once, so that an unwritable output shows early.
  for (int taken = 1; step < steps; ++taken) {
    if (order.empty() || step % steps_per_epoch == 0) {
      order = items;
      Random random(~recipe.seed, step / steps_per_epoch);
      for (size_t left = order.size(); left > 1; --left) std::swap(order[left - 1], order[random.below(left)]);
    }
    at::manual_seed(recipe.seed + step);
    const auto batch =
        std::span(order).subspan(static_cast<size_t>(step % steps_per_epoch) * recipe.batch, recipe.batch);
    const Score result = run_batch(net, batch, progress.images_done = step * recipe.batch, true, recipe, device);
    const auto loss = result.loss.item<double>();
    if (!std::isfinite(loss)) throw Error("training diverged; lower the recipe's learning_rate");
    result.loss.backward();
    optimiser.step(step++, steps);

    const double weight = std::max(0.02, 1.0 / taken);
    progress.images_done += recipe.batch;
    progress.loss = std::lerp(progress.loss, loss, weight);
    if (result.errors.numel() > 0)
      progress.error = std::lerp(progress.error, result.errors.mean().item<double>(), weight);
    const bool go_on = report(progress);
    if (!go_on || std::chrono::steady_clock::now() >= next_checkpoint) {
      save_checkpoint(job.checkpoint(), identity, step, state);
      next_checkpoint = std::chrono::steady_clock::now() + job.checkpoint_interval;
    }
    if (!go_on) return {};
  }
  Model{.description = recipe.description, .graph = net.graph(), .weights = net.weights()}.save(job.output);
  std::filesystem::remove(job.checkpoint());
  return validate(net, select(job, net.graph(), true), recipe, device);
}

}  // namespace gazemap
