#pragma once

#include <CLI/CLI.hpp>

namespace gazemap::app {

// Each adds one subcommand, with the callback that runs it.
void add_analyse(CLI::App& app);
void add_bench(CLI::App& app);
void add_calibrate(CLI::App& app);
void add_collect(CLI::App& app);
void add_evaluate(CLI::App& app);
void add_export(CLI::App& app);
void add_import(CLI::App& app);
void add_models(CLI::App& app);
void add_quantise(CLI::App& app);
void add_replay(CLI::App& app);
void add_search(CLI::App& app);
void add_survey(CLI::App& app);
void add_synth(CLI::App& app);
void add_track(CLI::App& app);
void add_train(CLI::App& app);

/// The options and callback for no subcommand.
void add_window(CLI::App& app);

}  // namespace gazemap::app
