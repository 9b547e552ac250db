#include "core/nets/recipe.h"

#include <format>

#include "core/base/error.h"
#include "core/nets/litegaze.h"

namespace gazemap {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Recipe, description, architecture, epochs, least_images, batch,
                                                optimiser, learning_rate, anneal, weight_decay, batch_norm, dropout,
                                                augment, obstacles, fading, jitter, mask_deg, mean_weight, fixed_spread,
                                                seed, kernels, depths, expansions, rows)

Recipe Recipe::parse(const Json& json) {
  const Recipe recipe = json.get<Recipe>();
  for (const auto& [key, value] : json.items()) {
    if (!recipe.as_json().contains(key)) throw Error(std::format("recipes have no field \"{}\"", key));
  }
  if (recipe.optimiser != "muon" && recipe.optimiser != "adam") throw Error("optimiser must be muon or adam");
  if (recipe.batch < 2 || recipe.batch > 8192 ||
      std::min({recipe.epochs, recipe.learning_rate, recipe.mask_deg}) <= 0) {
    throw Error("batch must be 2 to 8192; epochs, learning_rate and mask_deg above 0");
  }
  const auto among = [](const std::vector<int>& chosen, const std::vector<int>& all) {
    return !chosen.empty() && std::ranges::is_sorted(chosen) && std::ranges::includes(all, chosen);
  };
  const SearchSpace all;
  if (!among(recipe.kernels, all.kernels) || !among(recipe.depths, all.depths) ||
      !among(recipe.expansions, all.expansions)) {
    throw Error("kernels must be among 3, 5, 7; depths among 2, 3, 4; expansions among 3, 4, 6; each in rising order");
  }
  if (recipe.rows != 0 && (recipe.architecture != "litegaze" || recipe.rows < 64 || recipe.rows > 128)) {
    throw Error("rows is for the architecture litegaze, and must be 64 to 128");
  }
  return recipe;
}

Recipe Recipe::find(const std::string& name_or_file) {
  const Path shipped = data_file("models/recipes/" + name_or_file + ".json");
  const Path file = std::filesystem::exists(shipped) ? shipped : Path(name_or_file);
  const std::string text = read_file(file, 1 << 20);
  try {
    return parse(parse_json(text));
  } catch (const std::exception& error) {
    throw Error(std::format("{}: {}", file.string(), error.what()));
  }
}

Json Recipe::as_json() const { return *this; }

Recipe Recipe::with_epochs(std::optional<double> count) const {
  Recipe changed = *this;
  if (count) {
    changed.epochs = *count;
    changed.least_images = 0;
  }
  return changed;
}

}  // namespace gazemap
