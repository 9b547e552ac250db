#include <format>

#include "app/commands.h"
#include "app/options.h"
#include "core/base/error.h"
#include "core/inference/onnx_export.h"
#include "core/recording/exports.h"

namespace gazemap::app {
namespace {

struct ExportOptions {
  std::vector<Path> inputs;
  Path output;
  std::string format;
  BidsLabels labels;
};

void run(const ExportOptions& options) {
  require_distinct(options.output, options.inputs);
  if (options.format == "onnx" || (options.format.empty() && options.output.extension() == ".onnx")) {
    if (options.inputs.size() > 1) throw Error("an ONNX file holds one model");
    write_file(options.output, to_onnx(find_model(options.inputs[0].string())));
    return;
  }
  std::vector<Recording> recordings;
  for (const Path& folder : options.inputs) {
    for (const char* name :
         {recording_file::kHeader, recording_file::kSamples, recording_file::kMaps, recording_file::kVideo}) {
      require_distinct(options.output, {folder / name});
    }
    recordings.push_back(Recording::load(folder));
  }
  if (options.format == "bids") {
    write_bids(recordings, options.labels, options.output);
  } else {
    write_file(options.output, options.format == "events" ? events_csv(recordings) : samples_csv(recordings));
  }
}

}  // namespace

void add_export(CLI::App& app) {
  const auto options = std::make_shared<ExportOptions>();
  CLI::App* command = app.add_subcommand("export", "Write recordings as CSV or BIDS, or a model as ONNX");
  command->add_option("inputs", options->inputs, "Recordings' folders, or a model")->required();
  command->add_option("-o,--output", options->output, "A file; for BIDS, a new folder")->required();
  command->add_option("--format", options->format, "Default: onnx if the output is so named, else csv")
      ->check(CLI::IsMember({"csv", "events", "bids", "onnx"}));
  command->add_option("--task", options->labels.task, "The BIDS task's label")->capture_default_str();
  command->add_option("--subjects", options->labels.subjects, "A BIDS label per recording (default 01,02,...)")
      ->delimiter(',')
      ->allow_extra_args(false);
  command->callback([options] { run(*options); });
}

}  // namespace gazemap::app
