#pragma once

#include "core/base/document.h"
#include "core/evaluation/trials.h"

namespace gazemap {

/// One model's figures, as report.json holds them. docs/datasets.md explains them.
Json summarise(const std::vector<Trial>& trials);

/// For each later model, whether the first has the lower error, by participants' mean errors.
Json compare(const Json& summaries);

}  // namespace gazemap
