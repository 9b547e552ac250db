// `gazemap train` for a machine that has only LibTorch. Its examples come from gazemap-feed.

#include "core/training/trainer.h"

#include <CLI/CLI.hpp>
#include <format>
#include <iostream>

#include "core/base/error.h"
#include "core/training/example_pool.h"
#include "core/training/ranks.h"

namespace gazemap {
namespace {

void run(const TrainingJob& job, std::int64_t pool_mb) {
  require_absent(job.output);
  if (job.recipe.fixed_spread) throw Error("fixed_spread needs held-out samples; use `gazemap train`");
  keep_freed_memory();
  ExamplePool examples(job.graph(), job.recipe, pool_mb << 20, stdin);
  const auto start = std::chrono::steady_clock::now();
  train(job, examples, [&](const TrainingProgress& now) {
    if (now.images_done / job.recipe.batch % 100 == 0 || now.images_done == now.images_total) {
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
      std::cerr << std::format("{:.1f} s: {} of {} images from {} examples, loss {:.3f}, error {:.2f}\n",
                               elapsed.count(), now.images_done, now.images_total, examples.received(), now.loss,
                               now.error);
    }
    return true;
  });
  Ranks::world().finish();
}

}  // namespace
}  // namespace gazemap

int main(int argc, char** argv) {
  using namespace gazemap;
  try {
    TrainingJob job;
    std::string recipe;
    std::optional<double> epochs;
    int pool_mb = 2048;
    CLI::App app("Trains on the examples that gazemap-feed writes to its standard input. The same command resumes.");
    app.add_option("recipe", recipe, "A JSON file")->required();
    app.add_option("-o,--output", job.output, "The model or supernet")->required();
    app.add_option("--from", job.from_supernet, "The supernet of the stage before");
    app.add_option("--epochs", epochs, "Instead of the recipe's")->check(CLI::PositiveNumber);
    app.add_option("--threads", job.threads, "CPU threads")->check(CLI::Range(1, 1024));
    app.add_option("--pool-mb", pool_mb, "For the newest examples, in the memory of the device that trains")
        ->check(CLI::PositiveNumber)
        ->capture_default_str();
    app.add_flag("--bfloat16", job.bfloat16, "Faster on GPUs");
    CLI11_PARSE(app, argc, argv);
    job.recipe = Recipe::find(recipe).with_epochs(epochs);
    std::cerr << (available(job.device) == Device::kCuda ? "training on a GPU\n" : "training on the CPU\n");
    run(job, pool_mb);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "gazemap-trainer: " << error.what() << '\n';
    return 1;
  }
}
