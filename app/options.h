#pragma once

#include <CLI/CLI.hpp>

#include "core/nets/recipe.h"
#include "core/recording/recorder.h"

namespace gazemap::app {

/// What the user said about the screen and camera. The rest comes from a profile or the defaults.
struct RigOptions {
  std::optional<cv::Size2d> screen_px, screen_mm;
  std::optional<double> camera_fov_deg;
  std::optional<std::string> camera_position;

  void add_to(CLI::App& command);
  Rig applied_to(Rig rig) const;
};

/// The options that the window, `track` and `calibrate` share.
struct EngineOptions {
  std::string model = kDefaultModel;
  Path profile;
  RigOptions rig;
  Device device = Device::kAuto;
  int threads = 1;

  void add_to(CLI::App& command);
  /// Reads the profile, and limits OpenCV's threads.
  TrackerOptions resolve() const;
  bool rig_given() const { return rig.screen_mm || !profile.empty(); }
};

/// The options that `train`, `evaluate` and `survey` share.
struct TrainingOptions {
  std::optional<double> epochs;
  Hardware hardware{.threads = cv::getNumberOfCPUs()};
  bool bfloat16 = false;

  void add_to(CLI::App& command);
  void add_hardware_to(CLI::App& command);
  /// Sets up threads and memory for a process that trains.
  void prepare() const;
  Recipe recipe(const std::string& name_or_file) const { return Recipe::find(name_or_file).with_epochs(epochs); }
};

/// Where samples go, besides the window or the rows.
struct OutputOptions {
  RecordingOptions recording;
  Path stimuli;
  std::vector<std::string> streams;

  void add_to(CLI::App& command);
  /// Finds the stimuli, and warns of a stream that leaves this computer.
  RecordingOptions resolve() const;
};

/// Throws an Error if writing `output` would destroy one of the inputs.
void require_distinct(const Path& output, const std::vector<Path>& inputs);

/// An option such as `--screen 1680x1050`.
CLI::Option* add_size_option(CLI::App& command, const std::string& name, std::optional<cv::Size2d>& size,
                             const std::string& description);

/// As `--device` spells it.
std::string name_of(Device device);
void add_device_option(CLI::App& command, Device& device);
void add_threads_option(CLI::App& command, int& threads);

}  // namespace gazemap::app
