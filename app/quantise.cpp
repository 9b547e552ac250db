#include "core/training/quantise.h"

#include <spdlog/spdlog.h>

#include "app/commands.h"
#include "core/evaluation/training_run.h"
#include "core/search/catalogue.h"

namespace gazemap::app {
namespace {

struct QuantiseOptions {
  std::string model;
  std::vector<Path> data;
  Path output;
};

void run(const QuantiseOptions& options) {
  require_absent(options.output);
  const Model model = find_model(options.model);
  const TrainingData data = TrainingData::load(options.data);
  SampleSource examples = SampleSource::for_testing(data.to_learn_from(), model.graph, {});
  quantised(model, examples).save(options.output);
  spdlog::info("wrote {}; `gazemap bench` and `gazemap evaluate` show what it gains and loses",
               options.output.string());
}

}  // namespace

void add_quantise(CLI::App& app) {
  const auto options = std::make_shared<QuantiseOptions>();
  CLI::App* command = app.add_subcommand("quantise", "Make a model that a CPU runs in 8 bits");
  command->add_option("model", options->model, "A name or a file")->required();
  command->add_option("data", options->data, "Datasets, and folders from `gazemap synth samples`")->required();
  command->add_option("-o,--output", options->output, "The model file")->required();
  command->callback([options] { run(*options); });
}

}  // namespace gazemap::app
