// `gazemap train` for a machine that has only LibTorch. Its examples come from gazemap-feed.

#include "core/training/trainer.h"

#include <CLI/CLI.hpp>
#include <format>
#include <iostream>

#include "core/nets/architectures.h"
#include "core/training/ranks.h"
#include "remote/example_pipe.h"

namespace gazemap {
namespace {

class PipedExamples : public ExampleSource {
 public:
  PipedExamples(const Graph& graph, const Recipe& recipe) {
    blank_.truth.resize(is_landmark_network(graph) ? landmark_output::kCount : 4);
    for (int i = 0; i < std::ssize(graph.inputs()); ++i) {
      Shape shape = graph.shape(i);
      if (recipe.rows > 0) shape.height = recipe.rows;
      blank_.inputs.emplace_back(shape.count());
    }
  }

  /// The stream has no end, so an epoch is about as long as that of the shipped models.
  std::int64_t size() const override { return 210'000; }
  bool has_real_faces() const override { return false; }
  std::vector<Example> take(int /*epoch*/, std::int64_t /*first*/, int count) override {
    std::vector<Example> examples(count, blank_);
    for (Example& example : examples) read_example(stdin, example);
    return examples;
  }

 private:
  Example blank_;
};

void run(const TrainingJob& job) {
  if (std::filesystem::exists(job.output)) throw Error(std::format("{}: already exists", job.output.string()));
  if (job.recipe.fixed_spread) throw Error("fixed_spread needs held-out samples; use `gazemap train`");
  keep_freed_memory();
  PipedExamples examples(job.graph(), job.recipe);
  train(job, examples, [&](const TrainingProgress& now) {
    if (now.images_done / job.recipe.batch % 100 == 0) {
      std::cerr << std::format("{} of {} images, loss {:.3f}, error {:.2f}\n", now.images_done, now.images_total,
                               now.loss, now.error);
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
    CLI::App app("Trains on the examples that gazemap-feed writes to its standard input. The same command resumes.");
    app.add_option("recipe", recipe, "A JSON file")->required();
    app.add_option("-o,--output", job.output, "The model or supernet")->required();
    app.add_option("--from", job.from_supernet, "The supernet of the stage before");
    app.add_option("--epochs", epochs, "Instead of the recipe's")->check(CLI::PositiveNumber);
    app.add_option("--threads", job.threads, "CPU threads")->check(CLI::Range(1, 1024));
    app.add_flag("--bfloat16", job.bfloat16, "Faster on GPUs");
    CLI11_PARSE(app, argc, argv);
    job.recipe = Recipe::find(recipe).with_epochs(epochs);
    std::cerr << (available(job.device) == Device::kCuda ? "training on a GPU\n" : "training on the CPU\n");
    run(job);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "gazemap-trainer: " << error.what() << '\n';
    return 1;
  }
}
