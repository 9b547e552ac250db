#include "core/search/survey.h"

#include <spdlog/spdlog.h>

#include "app/commands.h"
#include "app/options.h"
#include "app/progress_bar.h"
#include "core/evaluation/training_run.h"
#include "core/nets/architectures.h"
#include "core/search/budget.h"

namespace gazemap::app {
namespace {

struct SurveyOptions {
  SurveyJob job;
  std::vector<Path> data, pictures;
  TrainingOptions training;
};

void run(SurveyOptions& options) {
  options.training.prepare();
  options.job.hardware = options.training.hardware;
  options.job.bfloat16 = options.training.bfloat16;
  const Graph graph = make_architecture("litegaze");
  const TrainingData data = TrainingData::load(options.data);
  const TrainingData to_keep = TrainingData::load(options.pictures);
  SampleSource held_out = SampleSource::for_testing(data.held_out(), graph, {});
  // Batch statistics are those of training, with its augmentation.
  SampleSource pictures(to_keep.to_learn_from(), graph, Recipe::find("litegaze-6-whole"));
  const Survey survey = [&] {
    ProgressBar bar("networks");
    return take_survey(options.job, pictures, held_out, std::ref(bar));
  }();
  survey.save(Survey::file_for(options.job.supernet));
  spdlog::info("wrote {}, with {} pictures of faces", Survey::file_for(options.job.supernet).string(),
               survey.pictures.size());
  spdlog::info("rank correlation on {} held-out networks: {:.2f} for the predictor, {:.2f} for FLOPS alone",
               survey.measured.size() / 5, survey.rank_correlation, survey.flops_rank_correlation);
  for (const auto& [name, found, random_search_error_deg] : survey.named) {
    spdlog::info("{:<13}{:>8}  predicted {:.3f}°, measured {:.3f}°; by random search {:.3f}°", name,
                 flops_text(static_cast<double>(sub_network(found.choice).graph.flops())),
                 survey.predictor.error_deg(found.choice), found.error_deg, random_search_error_deg);
  }
}

}  // namespace

void add_survey(CLI::App& app) {
  const auto options = std::make_shared<SurveyOptions>();
  CLI::App* command = app.add_subcommand("survey", "Measure a supernet's networks and fit its accuracy predictor");
  command->add_option("supernet", options->job.supernet, "From `gazemap train`; the survey goes beside it")->required();
  command->add_option("data", options->data, "Its held-out samples measure the networks")->required();
  command
      ->add_option("--pictures", options->pictures,
                   "Data from which 48 faces are stored in the survey, for batch statistics")
      ->required();
  command->add_option("--networks", options->job.networks, "To measure")
      ->check(CLI::Range(10, 100'000))
      ->capture_default_str();
  command->add_option("--samples", options->job.examples, "For each")
      ->check(CLI::Range(1, 16'384))
      ->capture_default_str();
  options->training.add_hardware_to(*command);
  command->callback([options] { run(*options); });
}

}  // namespace gazemap::app
