#include "core/search/catalogue.h"

#include <format>

#include "core/base/error.h"
#include "core/nets/architectures.h"
#include "core/search/family.h"

namespace gazemap {
namespace {

const std::array<std::string, 2> kModelFiles{kDefaultModel, "heatmap"};

Path shipped_file(const std::string& name) { return data_file("models/" + name + ".gazemodel"); }

Model from_family(const LiteGazeFamily& family, const std::string& name, const std::string& choice, Hardware hardware) {
  Model model = family.extract(family.choose(choice, hardware), hardware.threads);
  model.name = name;
  return model;
}

}  // namespace

std::vector<Model> shipped_models() {
  std::vector<Model> models;
  for (const std::string& name : kModelFiles) models.emplace_back(Model::load(shipped_file(name))).weights.clear();
  for (const Survey::Named& named : LiteGazeFamily::shipped().survey().named) {
    models.push_back({.name = named.name,
                      .description = named.found.choice.description(),
                      .graph = sub_network(named.found.choice).graph});
  }
  return models;
}

bool is_model(const std::string& name_or_file) {
  const std::string& name = name_or_file;
  std::error_code unreadable;
  return std::ranges::count(kModelFiles, name) > 0 || name.starts_with("litegaze") ||
         std::filesystem::is_regular_file(name, unreadable);
}

Model find_model(const std::string& name_or_file, Hardware hardware) {
  const std::string& name = name_or_file;
  if (std::ranges::count(kModelFiles, name) > 0) return Model::load(shipped_file(name));
  if (name.ends_with(".supernet"))
    throw Error(std::format("a supernet holds many models; choose one, as in {}:75M", name));
  if (std::filesystem::exists(name)) {
    Model model = Model::load(name);
    if (gaze_output_name(model.graph).empty()) throw Error(std::format("{}: this model does not estimate gaze", name));
    return model;
  }
  const size_t colon = name.rfind(':');
  const std::string family = name.substr(0, colon);
  if (family.ends_with(".supernet")) return from_family(LiteGazeFamily(family), name, name.substr(colon + 1), hardware);
  if (name.starts_with("litegaze:"))
    return from_family(LiteGazeFamily::shipped(), name, name.substr(colon + 1), hardware);
  if (name.starts_with("litegaze-") &&
      std::ranges::count(LiteGazeFamily::shipped().survey().named, name, &Survey::Named::name) > 0) {
    return from_family(LiteGazeFamily::shipped(), name, name, hardware);
  }
  throw Error(std::format("no model or file is named \"{}\"; `gazemap models` lists the models", name));
}

}  // namespace gazemap
