#include <format>
#include <iostream>

#include "app/commands.h"
#include "app/options.h"
#include "core/search/family.h"

namespace gazemap::app {
namespace {

struct SearchOptions {
  std::string budget;
  Path supernet, output;
  bool json = false;
  Hardware hardware;
};

void run(const SearchOptions& options) {
  const Budget budget = Budget::parse(options.budget);
  require_absent(options.output);
  const LiteGazeFamily family = options.supernet.empty() ? LiteGazeFamily::shipped() : LiteGazeFamily(options.supernet);
  const SubnetChoice choice = family.search(budget, options.hardware);
  const Graph graph = sub_network(choice).graph;
  const std::string name = (options.supernet.empty() ? "litegaze" : options.supernet.string()) + ":" + choice.code();
  const double error_deg = family.survey().predictor.error_deg(choice);
  const double latency_ms = measure_latency_ms(graph, options.hardware);
  if (!options.output.empty()) family.extract(choice, options.hardware.threads).save(options.output);
  if (options.json) {
    std::cout << Json{{"name", name},
                      {"flops", graph.flops()},
                      {"parameters", graph.parameter_count()},
                      {"predicted_error_deg", error_deg},
                      {"latency_ms", latency_ms}}
                     .dump(2)
              << '\n';
    return;
  }
  std::cout << std::format(
      "{}\n{} FLOPS, {} parameters, {:.1f} ms per frame here, predicted error {:.2f}° on held-out people\n", name,
      flops_text(static_cast<double>(graph.flops())), graph.parameter_count(), latency_ms, error_deg);
}

}  // namespace

void add_search(CLI::App& app) {
  const auto options = std::make_shared<SearchOptions>();
  CLI::App* command = app.add_subcommand("search", "Find the best LiteGaze network under a budget");
  command->add_option("--budget", options->budget, "FLOPS, such as 75M, or time per frame on this machine, such as 4ms")
      ->required();
  command->add_option("-o,--output", options->output, "Save it as a model file");
  command->add_option("--supernet", options->supernet, "Instead of the one that ships")->type_name("FILE");
  command->add_flag("--json", options->json, "As a JSON object");
  add_device_option(*command, options->hardware.device);
  add_threads_option(*command, options->hardware.threads);
  command->callback([options] { run(*options); });
}

}  // namespace gazemap::app
