#include <spdlog/spdlog.h>

#include <format>

#include "app/commands.h"
#include "app/interrupt.h"
#include "app/options.h"
#include "app/progress_bar.h"
#include "core/base/error.h"
#include "core/evaluation/training_run.h"
#include "core/nets/architectures.h"
#include "core/training/ranks.h"

namespace gazemap::app {
namespace {

struct TrainOptions {
  std::vector<Path> data;
  std::string recipe, from;
  Path output;
  bool overwrite = false;
  TrainingOptions training;
};

TrainingJob job_for(const TrainOptions& options) {
  if (!options.overwrite) require_absent(options.output, "add --overwrite to replace it");
  const auto [device, threads] = options.training.hardware;
  TrainingJob job{
      .output = options.output, .device = device, .threads = threads, .bfloat16 = options.training.bfloat16};
  if (options.from.ends_with(".supernet")) {
    job.from_supernet = options.from;
  } else if (!options.from.empty()) {
    job.from_model = find_model(options.from, options.training.hardware);
  }
  const std::string usual = job.from_model ? "tune" : kDefaultModel;
  job.recipe = options.training.recipe(options.recipe.empty() ? usual : options.recipe);
  if (!options.from.empty() && job.from_supernet.empty() == (job.recipe.architecture == "litegaze")) {
    throw Error("a litegaze recipe goes on from a .supernet file, and any other from a model, such as litegaze-xs");
  }
  if (job.trains_supernet() != (job.output.extension() == ".supernet")) {
    throw Error("name the output .supernet if, and only if, the recipe is a litegaze one");
  }
  return job;
}

void run(const TrainOptions& options) {
  const bool speaks = Ranks::world().is_first();
  options.training.prepare();
  const TrainingJob job = job_for(options);
  const TrainingData data = TrainingData::load(options.data);
  if (speaks && std::filesystem::exists(job.checkpoint())) spdlog::info("resuming from {}", job.checkpoint().string());
  catch_interrupts();
  const TrainingOutcome outcome = [&] {
    ProgressBar bar("images");
    return train_on(job, data, [&](const TrainingProgress& now) {
      if (speaks)
        bar(static_cast<int>(now.images_done), static_cast<int>(now.images_total),
            std::format("loss {:.3f}, error {:.2f}", now.loss, now.error));
      return !interrupted();
    });
  }();
  Ranks::world().finish();
  if (!outcome.finished) throw Error("interrupted; the same command resumes");
  if (speaks) spdlog::info("wrote {}", job.output.string());
  if (outcome.after.count == 0) return;
  spdlog::info("mean error on {} samples of held-out {}: {:.2f}{}{}", outcome.after.count, data.held_out_kind,
               outcome.after.mean, is_landmark_network(job.graph()) ? "% of the eye gap" : "°",
               outcome.before ? std::format(", from {:.2f}° before", outcome.before->mean) : "");
}

}  // namespace

void add_train(CLI::App& app) {
  const auto options = std::make_shared<TrainOptions>();
  CLI::App* command = app.add_subcommand("train", "Train a network; the same command resumes after an interruption");
  command->add_option("data", options->data, "Datasets, and folders from `gazemap synth samples`")->required();
  command->add_option("-o,--output", options->output, "The model file")->required();
  command->add_option("--recipe", options->recipe,
                      "heatmap-plus (default), heatmap, regression, paper, landmarks, tune (default with --from), a "
                      "litegaze stage, or a JSON file");
  command->add_option("--from", options->from, "A model to fine-tune, or the supernet of the stage before")
      ->type_name("NAME|FILE");
  command->add_flag("--overwrite", options->overwrite, "Replace an existing model");
  options->training.add_to(*command);
  command->callback([options] { run(*options); });
}

}  // namespace gazemap::app
