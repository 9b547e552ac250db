#include <spdlog/spdlog.h>

#include <format>

#include "app/commands.h"
#include "app/interrupt.h"
#include "app/options.h"
#include "app/progress_bar.h"
#include "core/base/error.h"
#include "core/training/trainer.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace gazemap::app {
namespace {

struct TrainOptions {
  std::vector<Path> data;
  std::string recipe = kDefaultModel;
  std::optional<double> epochs;
  bool overwrite = false;
  TrainingJob job{.threads = cv::getNumberOfCPUs()};
};

void run(TrainOptions& options) {
#ifdef __GLIBC__
  // Every step frees and asks again for the same large tensors; handing them back to the system is slow.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
#endif
  TrainingJob& job = options.job;
  if (std::filesystem::exists(job.output) && !options.overwrite) {
    throw Error(std::format("{}: already exists; add --overwrite to replace it", job.output.string()));
  }
  job.recipe = Recipe::find(options.recipe);
  job.recipe.epochs = options.epochs.value_or(job.recipe.epochs);
  for (const Path& folder : options.data) job.data.push_back(SampleSet::load(folder));
  if (std::filesystem::exists(job.checkpoint())) spdlog::info("resuming from {}", job.checkpoint().string());
  cv::setNumThreads(job.threads);
  catch_interrupts();
  const TrainingResult result = [&] {
    ProgressBar bar("images");
    return train(job, [&](const TrainingProgress& now) {
      bar(now.images_done, now.images_total, std::format("loss {:.3f}, error {:.2f}", now.loss, now.error));
      return !interrupted();
    });
  }();
  if (!result.finished) throw Error("interrupted; the same command resumes");
  spdlog::info("wrote {}", job.output.string());
  if (result.held_out_count > 0) {
    spdlog::info("mean error on {} samples of held-out people: {:.2f}{}", result.held_out_count, result.held_out_error,
                 result.error_unit);
  }
}

}  // namespace

void add_train(CLI::App& app) {
  const auto options = std::make_shared<TrainOptions>();
  CLI::App* command = app.add_subcommand("train", "Train a network; the same command resumes after an interruption");
  command->add_option("data", options->data, "Folders from `gazemap synth samples`")->required();
  command->add_option("-o,--output", options->job.output, "The model file")->required();
  command->add_option("--recipe", options->recipe, "heatmap-plus, heatmap, paper, landmarks or a JSON file")
      ->capture_default_str();
  command->add_option("--epochs", options->epochs, "Instead of the recipe's")->check(CLI::PositiveNumber);
  command->add_flag("--bfloat16", options->job.bfloat16,
                    "Faster on GPUs and on CPUs with AVX-512 BF16, slower on others");
  command->add_flag("--overwrite", options->overwrite, "Replace an existing model");
  add_device_option(*command, options->job.device);
  add_threads_option(*command, options->job.threads);
  command->callback([options] { run(*options); });
}

}  // namespace gazemap::app
