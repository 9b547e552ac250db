#include "core/training/recipe.h"

#include <format>

#include "core/base/error.h"

namespace gazemap {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Recipe, description, architecture, epochs, batch, optimiser,
                                                learning_rate, anneal, weight_decay, batch_norm, dropout, augment,
                                                jitter, mask_deg, mean_weight, seed)

Recipe Recipe::find(const std::string& name_or_file) {
  const Path shipped = data_file("models/recipes/" + name_or_file + ".json");
  const Path file = std::filesystem::exists(shipped) ? shipped : Path(name_or_file);
  try {
    const Json json = Json::parse(read_file(file, 1 << 20));
    const Recipe recipe = json;
    for (const auto& [key, value] : json.items()) {
      if (!recipe.as_json().contains(key))
        throw Error(std::format("{}: recipes have no field \"{}\"", file.string(), key));
    }
    if (recipe.optimiser != "muon" && recipe.optimiser != "adam") {
      throw Error(std::format("{}: optimiser must be muon or adam", file.string()));
    }
    if (recipe.batch < 2 || recipe.batch > 8192 ||
        std::min({recipe.epochs, recipe.learning_rate, recipe.mask_deg}) <= 0) {
      throw Error(
          std::format("{}: batch must be 2 to 8192; epochs, learning_rate and mask_deg above 0", file.string()));
    }
    return recipe;
  } catch (const Json::exception& error) {
    throw Error(std::format("{}: {}", file.string(), error.what()));
  }
}

Json Recipe::as_json() const { return *this; }

}  // namespace gazemap
