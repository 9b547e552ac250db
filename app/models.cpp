#include <format>
#include <iostream>

#include "app/commands.h"
#include "core/base/document.h"
#include "core/search/catalogue.h"

namespace gazemap::app {

void add_models(CLI::App& app) {
  CLI::App* command = app.add_subcommand("models", "List the gaze models");
  const CLI::Option* as_json = command->add_flag("--json", "As a JSON array");
  command->callback([as_json] {
    Json list = Json::array();
    std::string table = std::format("{:<14}{:>8}{:>12}\n", "name", "FLOPS", "parameters");
    for (const Model& model : shipped_models()) {
      const std::string& name = model.name;
      list.push_back({{"name", name},
                      {"flops", model.graph.flops()},
                      {"parameters", model.graph.parameter_count()},
                      {"default", name == kDefaultModel},
                      {"description", model.description}});
      table += std::format("{:<14}{:>7.2f}M{:>12}  {}{}\n", name, static_cast<double>(model.graph.flops()) / 1e6,
                           model.graph.parameter_count(), model.description, name == kDefaultModel ? " (default)" : "");
    }
    std::cout << (*as_json ? list.dump(2) + "\n" : table);
  });
}

}  // namespace gazemap::app
