#include <spdlog/spdlog.h>

#include <format>
#include <iostream>

#include "app/commands.h"
#include "app/options.h"
#include "app/progress_bar.h"
#include "core/base/error.h"
#include "ui/charts/report_page.h"

namespace gazemap::app {
namespace {

constexpr DocumentFormat kReportFormat{.name = "report", .version = 1};

struct EvaluateOptions {
  Path dataset, output;
  std::vector<std::string> recipes, tuned, models;
  std::optional<int> folds;
  TrainingOptions training;
};

std::vector<Contender> contenders_of(EvaluateOptions options) {
  if (options.recipes.empty() && options.tuned.empty() && options.models.empty())
    options.recipes = {"heatmap", "regression"};
  const TrainingOptions& training = options.training;
  const auto label = [](const std::string& name) {
    return std::filesystem::exists(name) ? Path(name).stem().string() : name;
  };
  std::vector<Contender> contenders;
  for (const std::string& name : options.recipes) contenders.push_back({label(name), training.recipe(name)});
  for (const std::string& name : options.tuned) {
    contenders.push_back({label(name) + ", tuned", training.recipe("tune"), find_model(name, training.hardware)});
  }
  for (const std::string& name : options.models) {
    contenders.push_back({label(name) + ", as it is", std::nullopt, find_model(name, training.hardware)});
  }
  return contenders;
}

void print_table(const Json& report) {
  std::cout << std::format("{:<28}{:>8}{:>8}{:>8}\n", "error in degrees", "mean", "median", "95%");
  for (const Json& model : report["models"]) {
    std::cout << std::format("{:<28}{:>8.2f}{:>8.2f}{:>8.2f}\n", model["name"].get<std::string>(),
                             model["mean_deg"].get<double>(), model["median_deg"].get<double>(),
                             model["p95_deg"].get<double>());
  }
  for (const Json& test : report["t_tests"]) std::cout << ui::t_test_sentence(test) << '\n';
}

void run(const EvaluateOptions& options) {
  options.training.prepare();
  const Path page = options.output / "report.html";
  require_absent(page);
  const Dataset dataset = Dataset::load(options.dataset);
  const EvaluationJob job{contenders_of(options), options.folds, options.output / "models", options.training.hardware,
                          options.training.bfloat16};
  std::filesystem::create_directories(options.output);
  std::optional<ProgressBar> bar;
  std::string current;
  const Evaluation evaluation = evaluate(dataset, job, [&](const std::string& step, int done, int total) {
    if (std::exchange(current, step) != step || !bar) bar.emplace("images");
    (*bar)(done, total, step);
  });
  bar.reset();
  write_document(options.output / "report.json", kReportFormat, evaluation.report);
  write_file(page, ui::report_page(evaluation));
  print_table(evaluation.report);
  spdlog::info("wrote {} and report.json", page.string());
}

}  // namespace

void add_evaluate(CLI::App& app) {
  const auto options = std::make_shared<EvaluateOptions>();
  CLI::App* command =
      app.add_subcommand("evaluate", "Cross-validate on a dataset; the same command resumes after an interruption");
  command->add_option("dataset", options->dataset, "From `gazemap collect`, `import` or `synth dataset`")->required();
  command->add_option("-o,--output", options->output, "A folder for report.html, report.json and the folds' models")
      ->required();
  command
      ->add_option("--recipe", options->recipes,
                   "Train this on each fold; may be repeated (default: heatmap and regression)")
      ->allow_extra_args(false);
  command->add_option("--from", options->tuned, "Fine-tune this model on each fold; may be repeated")
      ->allow_extra_args(false);
  command->add_option("--model", options->models, "Test this model as it is; may be repeated")->allow_extra_args(false);
  command->add_option("--folds", options->folds, "Default: 7, or one per participant if they are fewer")
      ->check(CLI::Range(2, 10'000));
  options->training.add_to(*command);
  command->callback([options] { run(*options); });
}

}  // namespace gazemap::app
