#include "core/training/trainer.h"

#include <ATen/Parallel.h>

#include <format>

#include "core/base/error.h"
#include "core/nets/architectures.h"
#include "core/nets/supernet.h"
#include "core/training/batch.h"
#include "core/training/checkpoint.h"
#include "core/training/losses.h"
#include "core/training/optimiser.h"
#include "core/training/ranks.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace gazemap {
namespace {

/// One network, or a supernet of which each step trains another part.
class Student {
 public:
  Student(const TrainingJob& job, at::Device device) : recipe_(job.recipe) {
    const TorchNet::Options options{
        .batch_norm = recipe_.batch_norm, .dropout = recipe_.dropout, .bfloat16 = job.bfloat16};
    if (job.from_model) {
      net_.emplace(*job.from_model, options, device);
      pitch_offset_ = job.from_model->pitch_offset;
    } else if (!job.trains_supernet()) {
      net_.emplace(job.graph(), options, device);
    } else if (job.from_supernet.empty()) {
      supernet_.emplace(job.bfloat16, device);
    } else {
      supernet_ = Supernet::load(job.from_supernet, job.bfloat16, device);
      pitch_offset_ = supernet_->pitch_offset;
      if (recipe_.expansions.size() > 1) supernet_->rank_channels();
    }
  }

  const TorchNet& whole() const { return supernet_ ? supernet_->whole() : net_.value(); }

  TorchNet for_step(int step) const {
    if (!supernet_) return whole();
    std::mt19937_64 engine(recipe_.seed + step);
    // Leaning past the ends trains the smallest and the largest network often, and they bound all the others.
    const double lean = std::uniform_real_distribution(-0.2, 1.25)(engine);
    TorchNet part =
        supernet_->part(SubnetChoice::random({recipe_.kernels, recipe_.depths, recipe_.expansions}, lean, engine));
    // Until kernels vary, the transforms stay as they are: the identity lets a small kernel grow unchanged.
    for (TorchNet::Tensors& layer : part.tensors()) {
      for (const at::Tensor& transform : layer.transforms) transform.requires_grad_(recipe_.kernels.size() > 1);
    }
    return part;
  }

  void save(const Path& file, bool saw_real_faces) {
    const double pitch_offset = saw_real_faces ? 0 : pitch_offset_;
    if (supernet_) {
      supernet_->pitch_offset = pitch_offset;
      write_document(file, Supernet::kFormat, supernet_->document());
    } else {
      Model{.description = recipe_.description,
            .graph = whole().graph(),
            .weights = whole().weights(),
            .pitch_offset = pitch_offset}
          .save(file);
    }
  }

 private:
  Recipe recipe_;
  std::optional<TorchNet> net_;
  std::optional<Supernet> supernet_;
  double pitch_offset_ = kRenderedPitchOffset;
};

class StackedExamples : public BatchSource {
 public:
  StackedExamples(ExampleSource& examples, Graph graph) : examples_(examples), graph_(std::move(graph)) {}

  std::int64_t size() const override { return examples_.size(); }
  bool has_real_faces() const override { return examples_.has_real_faces(); }
  Batch take(int epoch, std::int64_t first, int count, at::Device device) override {
    return Batch::of(examples_.take(epoch, first, count), graph_, device);
  }

 private:
  ExampleSource& examples_;
  Graph graph_;
};

/// Ranks on one machine take its GPUs in turn.
at::Device own_device(Device wanted) {
  at::Device device = torch_device(wanted);
  if (device.is_cuda()) device.set_index(static_cast<at::DeviceIndex>(Ranks::world().own() % at::getNumGPUs()));
  return device;
}

void average_gradients(const std::vector<TorchNet::Parameter>& parameters) {
  std::vector<at::Tensor> gradients;
  std::vector<at::Tensor> flat;
  for (const auto& parameter : parameters) {
    if (parameter.tensor.grad().defined()) flat.push_back(gradients.emplace_back(parameter.tensor.grad()).flatten());
  }
  at::Tensor all = at::cat(flat).cpu();
  Ranks::world().average({all.data_ptr<float>(), static_cast<size_t>(all.numel())});
  for (const at::Tensor& gradient : gradients) {
    gradient.copy_(all.slice(0, 0, gradient.numel()).view(gradient.sizes()));
    all = all.slice(0, gradient.numel());
  }
}

bool all_ranks_agree(bool yes) {
  std::array<float, 1> against{yes ? 0.F : 1.F};
  Ranks::world().average(against);
  return against[0] == 0;
}

}  // namespace

void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
#endif
}

Graph TrainingJob::graph() const {
  if (from_model) return from_model->graph;
  if (recipe.architecture.empty()) throw Error("this recipe fine-tunes a model; name one with --from");
  return recipe.architecture.ends_with(".gazemodel") ? Model::load(recipe.architecture).graph
                                                     : make_architecture(recipe.architecture);
}

bool train(const TrainingJob& job, ExampleSource& examples,
           const std::function<bool(const TrainingProgress&)>& report) {
  StackedExamples batches(examples, job.graph());
  return train(job, batches, report);
}

bool train(const TrainingJob& job, BatchSource& examples, const std::function<bool(const TrainingProgress&)>& report) {
  const Recipe& recipe = job.recipe;
  const Ranks& ranks = Ranks::world();
  if (std::filesystem::exists(job.output) && !std::filesystem::is_regular_file(job.output)) {
    throw Error(std::format("{}: is not a file", job.output.string()));
  }
  const std::int64_t steps_per_epoch = examples.size() / recipe.batch;
  if (steps_per_epoch == 0) {
    throw Error(
        std::format("only {} samples can be trained on, fewer than a batch of {}", examples.size(), recipe.batch));
  }
  if (recipe.epochs * static_cast<double>(examples.size()) > 2e9)
    throw Error("past the limit of two billion images; use fewer epochs");
  const int share = recipe.batch / ranks.count();
  if (share < 2 || share * ranks.count() != recipe.batch) {
    throw Error(std::format("a batch of {} does not split among {} processes", recipe.batch, ranks.count()));
  }
  const int steps = std::max({1, recipe.least_images / recipe.batch,
                              static_cast<int>(std::lround(recipe.epochs * static_cast<double>(steps_per_epoch)))});

  at::set_num_threads(job.threads);
  at::Context::setFlushDenormal(true);  // The masks' tails would slow the CPU severalfold.
  at::manual_seed(recipe.seed);
  const at::Device device = own_device(job.device);
  Student student(job, device);
  Optimiser optimiser(student.whole().parameters(), recipe, job.bfloat16);
  Checkpoint checkpoint{job.checkpoint(), recipe, examples.size(), student.whole().state()};
  checkpoint.tensors.insert(checkpoint.tensors.end(), optimiser.state().begin(), optimiser.state().end());
  int step = checkpoint.load();
  if (!all_ranks_agree(step == 0) && !all_ranks_agree(step > 0))
    throw Error("the output must be on a disk that all processes share");

  TrainingProgress progress{.images_total = std::int64_t{steps} * recipe.batch};
  auto next_checkpoint = std::chrono::steady_clock::now();  // At once, so that an unwritable output shows early.
  for (int taken = 1; step < steps; ++taken) {
    at::manual_seed(recipe.seed + std::int64_t{step} * ranks.count() + ranks.own());
    const TorchNet net = student.for_step(step);
    const std::int64_t first = step % steps_per_epoch * recipe.batch + std::int64_t{ranks.own()} * share;
    const Batch batch = examples.take(static_cast<int>(step / steps_per_epoch), first, share, device);
    const Score result = score(net.forward(batch.inputs, TorchNet::Mode::kTrain), batch.truth, recipe);
    result.loss.backward();
    if (ranks.count() > 1) average_gradients(net.parameters());
    optimiser.step(net.parameters(), step++, steps);
    const auto loss = result.loss.item<double>();  // Last, since it waits for a GPU.
    if (!std::isfinite(loss)) throw Error("training diverged; lower the recipe's learning_rate");

    const double weight = std::max(0.02, 1.0 / taken);
    progress.images_done = std::int64_t{step} * recipe.batch;
    progress.loss = std::lerp(progress.loss, loss, weight);
    if (result.errors.numel() > 0)
      progress.error = std::lerp(progress.error, result.errors.mean().item<double>(), weight);
    const bool go_on = all_ranks_agree(report(progress));
    if (ranks.is_first() && (!go_on || std::chrono::steady_clock::now() >= next_checkpoint)) {
      checkpoint.save(step);
      next_checkpoint = std::chrono::steady_clock::now() + job.checkpoint_interval;
    }
    if (!go_on) return false;
  }
  if (ranks.is_first()) {
    student.save(job.output, examples.has_real_faces());
    std::filesystem::remove(job.checkpoint());
  }
  return true;
}

}  // namespace gazemap
