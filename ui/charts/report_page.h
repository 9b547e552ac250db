#pragma once

#include "core/evaluation/cross_validation.h"

namespace gazemap::ui {

/// One HTML file with its plots inside. It shows no faces, runs no script and loads nothing.
std::string report_page(const Evaluation& evaluation);

std::string t_test_sentence(const Json& test);

}  // namespace gazemap::ui
