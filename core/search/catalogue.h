#pragma once

#include "core/nets/model.h"
#include "core/search/latency.h"

namespace gazemap {

inline const std::string kDefaultModel = "heatmap-plus";

/// The gaze models that ship, the default first, without their weights.
std::vector<Model> shipped_models();

/// Whether find_model() is likely to find it; quick, for a name that was remembered.
bool is_model(const std::string& name_or_file);

/// A shipped gaze model by name, any by its file, or `litegaze:BUDGET`. In that form a code or a size such as `xs` may
/// stand for the budget, and a .supernet file for `litegaze`.
Model find_model(const std::string& name_or_file, Hardware hardware = {});

}  // namespace gazemap
