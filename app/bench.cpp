#include <QCoreApplication>
#include <QProcess>
#include <format>
#include <iostream>

#include "app/bench_window.h"
#include "app/commands.h"
#include "app/memory.h"
#include "app/options.h"
#include "core/base/error.h"
#include "core/base/statistics.h"

namespace gazemap::app {
namespace {

constexpr std::array kStages{"decode", "face", "network", "map", "regions", "frame"};

struct BenchOptions {
  std::string source;
  Device device = Device::kAuto;
  std::vector<std::string> models;
  int frames = 300, threads = 1;
  bool json = false, window = false;
};

double ms(Clock::duration duration) { return std::chrono::duration<double, std::milli>(duration).count(); }

/// A clip that is too short is played again.
Json time_model(const BenchOptions& options) {
  cv::setNumThreads(options.threads);
  const Clock::time_point start = Clock::now();
  auto source = open_source(options.source);
  Tracker tracker({.model = options.models.at(0), .device = options.device, .threads = options.threads});
  const GazeNetwork& network = tracker.personal().network();
  Json result{{"name", options.models[0]},
              {"flops", network.model().graph.flops()},
              {"device", name_of(network.device())},
              {"load_ms", ms(Clock::now() - start)}};
  std::array<std::vector<double>, kStages.size()> times_ms;
  for (auto& stage : times_ms) stage.assign(options.frames, 0);  // Now, so that they are not taken for growth.
  int timed = 0;
  for (int count = 0; count < options.frames;) {
    const Clock::time_point asked = Clock::now();
    const std::optional<Frame> frame = source->next();
    if (!frame) {
      source = open_source(options.source);
      tracker.restart();
      continue;
    }
    const Clock::time_point decoded = Clock::now();
    const GazeSample sample = tracker.track(*frame);
    const auto& [face, seeing, map, regions] = sample.times;
    const std::array durations{decoded - asked, face, seeing, map, regions, Clock::now() - decoded};
    if (count++ == options.frames / 10) result["early_memory_mb"] = peak_memory_mb();
    if (!sample.gaze) continue;
    for (size_t stage = 0; stage < kStages.size(); ++stage) times_ms.at(stage)[timed] = ms(durations.at(stage));
    ++timed;
  }
  if (timed == 0) throw Error(std::format("{}: shows no face with open eyes", options.source));
  result.update({{"memory_mb", peak_memory_mb()}, {"frames", options.frames}, {"frames_with_gaze", timed}});
  for (size_t stage = 0; stage < kStages.size(); ++stage) {
    std::vector<double>& times = times_ms.at(stage);
    times.resize(timed);
    result["stages"][kStages.at(stage)] = {
        {"mean_ms", mean(times)}, {"median_ms", median(times)}, {"p99_ms", quantile(times, 0.99)}};
  }
  return result;
}

/// So that its memory is its own.
Json time_in_new_process(const BenchOptions& options, const std::string& model) {
  QStringList arguments{"bench", "--json"};
  for (const std::string& argument :
       {"--model=" + model, "--device=" + name_of(options.device), std::format("--frames={}", options.frames),
        std::format("--threads={}", options.threads), std::string("--"), options.source}) {
    arguments << QString::fromStdString(argument);
  }
  QProcess process;
  process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
  process.start(QCoreApplication::applicationFilePath(), arguments);
  if (!process.waitForFinished(-1) || process.exitCode() != 0) throw Error(std::format("could not time {}", model));
  return Json::parse(process.readAllStandardOutput().toStdString()).at(0);
}

std::string table_of(const Json& results) {
  std::string table =
      "Milliseconds, median / 99th percentile, over the frames with a gaze. A frame is all but decoding.\n";
  table += std::format("{:<14}", "model");
  for (const char* stage : kStages) table += std::format("{:>14}", stage);
  table += std::format("{:>9}{:>9}  device\n", "load", "memory");
  for (const Json& result : results) {
    table += std::format("{:<14}", result["name"].get<std::string>());
    for (const char* stage : kStages) {
      const Json& times = result["stages"][stage];
      table += std::format(
          "{:>14}", std::format("{:.2f} / {:.2f}", times["median_ms"].get<double>(), times["p99_ms"].get<double>()));
    }
    table += std::format("{:>6.0f} ms{:>6.0f} MB  {}\n", result["load_ms"].get<double>(),
                         result["memory_mb"].get<double>(), result["device"].get<std::string>());
  }
  return table;
}

void run(BenchOptions options) {
  if (options.source.empty()) options.source = data_file("resources/demo.mp4").string();
  if (options.window) {
    cv::setNumThreads(options.threads);
    if (options.models.size() > 1) throw Error("--window times one model at a time");
    const std::string model = options.models.empty() ? kDefaultModel : options.models[0];
    const Json result = time_window({.model = model, .device = options.device, .threads = options.threads},
                                    options.source, options.frames);
    std::cout << (options.json ? result.dump(2) + "\n" : window_text(result));
    return;
  }
  if (options.models.empty())
    std::ranges::transform(shipped_models(), std::back_inserter(options.models), &Model::name);
  Json results = Json::array();
  for (const std::string& model : options.models) {
    results.push_back(options.models.size() == 1 ? time_model(options) : time_in_new_process(options, model));
  }
  std::cout << (options.json ? results.dump(2) + "\n" : table_of(results));
}

}  // namespace

void add_bench(CLI::App& app) {
  const auto options = std::make_shared<BenchOptions>();
  CLI::App* command = app.add_subcommand("bench", "Time each stage of tracking, for each model");
  command->add_option("source", options->source, "A video or a folder of images (default: the demo clip)");
  command->add_option("--model", options->models, "May be repeated (default: all that ship)")->allow_extra_args(false);
  command->add_option("--frames", options->frames, "For each model")
      ->check(CLI::Range(1, 10'000'000))
      ->capture_default_str();
  command->add_flag("--json", options->json, "As JSON");
  command->add_flag("--window", options->window, "Time the whole window instead, as it plays the clip with one model");
  add_device_option(*command, options->device);
  add_threads_option(*command, options->threads);
  command->callback([options] { run(*options); });
}

}  // namespace gazemap::app
