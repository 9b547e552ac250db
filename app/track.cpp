#include <cerrno>
#include <cstring>
#include <format>
#include <fstream>
#include <iostream>

#include "app/commands.h"
#include "app/interrupt.h"
#include "app/options.h"
#include "app/progress_bar.h"
#include "core/base/error.h"
#include "core/output/sample_text.h"
#include "core/output/streams.h"

namespace gazemap::app {
namespace {

struct TrackOptions {
  std::string source, format;
  Path output;
  bool stills = false, realtime = false, raw = false;
  EngineOptions engine;
  OutputOptions outputs;
};

std::vector<std::unique_ptr<SampleSink>> open_sinks(const OutputOptions& options, const Rig& rig) {
  const RecordingOptions recording = options.resolve();
  if (!recording.stimuli.empty() && recording.folder.empty()) throw Error("--stimuli needs --record");
  if (recording.stimuli.size() > 1 && recording.seconds_each == 0)
    throw Error("a folder of stimuli needs --seconds-per-image");
  std::vector<std::unique_ptr<SampleSink>> sinks;
  for (const std::string& target : options.streams) sinks.push_back(open_stream(target));
  if (!recording.folder.empty()) sinks.push_back(std::make_unique<Recorder>(recording, rig));
  return sinks;
}

void run(const TrackOptions& options) {
  const bool json = options.format.empty() ? options.output.extension() == ".jsonl" : options.format == "jsonl";
  const RowFormat format = json ? RowFormat::kJsonLines : RowFormat::kCsv;
  require_distinct(options.output, {options.source, options.engine.profile, options.engine.model});
  auto source = open_source(options.source);
  if (options.realtime) source = paced(std::move(source));
  TrackerOptions setup = options.engine.resolve();
  setup.stills = options.stills;
  setup.smooth = !options.raw;
  Tracker tracker(setup);

  // An earlier output is replaced only once there is a frame to replace it with.
  std::optional<Frame> frame = source->next();
  const auto sinks = open_sinks(options.outputs, setup.profile.rig);
  std::ofstream file;
  if (!options.output.empty()) file.open(options.output, std::ios::binary);
  std::ostream& out = options.output.empty() ? std::cout : file;
  const auto write = [&](const std::string& line) {
    if (out && out << line << std::flush) return;
    throw Error(std::format("cannot write {}: {}", options.output.empty() ? "the rows" : options.output.string(),
                            std::strerror(errno)));
  };
  write(header_line(format));
  catch_interrupts();
  ProgressBar bar("frames");
  for (; frame && !interrupted(); frame = source->next()) {
    const GazeSample sample = tracker.track(*frame);
    for (const auto& sink : sinks) sink->take(sample, tracker);
    write(sample_line(sample, format));
    bar(frame->index + 1, source->count());
  }
  if (frame && !is_camera(options.source)) throw Error("interrupted; the rows so far are kept");
}

}  // namespace

void add_track(CLI::App& app) {
  const auto options = std::make_shared<TrackOptions>();
  CLI::App* command = app.add_subcommand("track", "Write one row of gaze per frame");
  command->add_option("source", options->source, "camera, camera:N, a video, an image or a folder of images")
      ->required();
  command->add_option("--format", options->format, "Default: jsonl if the output is so named, else csv")
      ->check(CLI::IsMember({"csv", "jsonl"}));
  command->add_option("-o,--output", options->output, "A file instead of standard output");
  command->add_flag("--stills", options->stills, "Treat each frame on its own");
  command->add_flag("--realtime", options->realtime, "Play a file at its own pace");
  command->add_flag("--no-smoothing", options->raw, "Follow the face, but do not fuse maps over time");
  options->engine.add_to(*command);
  options->outputs.add_to(*command);
  command->callback([options] { run(*options); });
}

}  // namespace gazemap::app
