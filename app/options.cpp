#include "app/options.h"

#include <spdlog/spdlog.h>

#include <QRegularExpression>
#include <format>

#include "core/base/error.h"
#include "core/imaging/image_codec.h"
#include "core/output/streams.h"
#include "core/training/trainer.h"

namespace gazemap::app {
namespace {

std::optional<cv::Point2d> parse_pair(const std::string& text, const QString& separator) {
  const QString number = R"(\s*([-+]?\d+(?:\.\d+)?)\s*)";
  const auto match = QRegularExpression("^" + number + separator + number + "$").match(QString::fromStdString(text));
  if (!match.hasMatch()) return std::nullopt;
  return cv::Point2d(match.captured(1).toDouble(), match.captured(2).toDouble());
}

}  // namespace

CLI::Option* add_size_option(CLI::App& command, const std::string& name, std::optional<cv::Size2d>& size,
                             const std::string& description) {
  const auto parse = [name, &size](const std::string& text) {
    const auto pair = parse_pair(text, "[xX×]");
    if (!pair || std::min(pair->x, pair->y) < 32 || std::max(pair->x, pair->y) > Rig::kMaxSidePx) {
      throw CLI::ValidationError(name, std::format("\"{}\" is not WIDTHxHEIGHT with sides from 32 to 16384", text));
    }
    size = *pair;
  };
  return command.add_option_function<std::string>(name, parse, description)->type_name("WxH");
}

std::string name_of(Device device) {
  if (device == Device::kAuto) return "auto";
  return device == Device::kCuda ? "cuda" : "cpu";
}

void add_device_option(CLI::App& command, Device& device) {
  static const std::map<std::string, Device> devices{{name_of(Device::kAuto), Device::kAuto},
                                                     {name_of(Device::kCpu), Device::kCpu},
                                                     {name_of(Device::kCuda), Device::kCuda}};
  command
      .add_option_function<std::string>(
          "--device", [&device](const std::string& name) { device = devices.at(name); },
          "Where networks run (default auto)")
      ->check(CLI::IsMember(devices));
}

void add_threads_option(CLI::App& command, int& threads) {
  command.add_option("--threads", threads, "CPU threads")->check(CLI::Range(1, 1024))->capture_default_str();
}

void RigOptions::add_to(CLI::App& command) {
  add_size_option(command, "--screen", screen_px, "The screen in pixels (default 1680x1050)");
  add_size_option(command, "--screen-mm", screen_mm,
                  "The screen in millimetres (default 474 wide, with square pixels)");
  command
      .add_option("--camera-fov", camera_fov_deg,
                  "The camera's horizontal field of view (default 56 at 4:3, 71 at 16:9)")
      ->check(CLI::Range(10.0, 150.0))
      ->type_name("DEGREES");
  const auto check = [](const std::string& text) {
    return text == "top" || text == "bottom" || parse_pair(text, ",") ? "" : "give top, bottom or X,Y in millimetres";
  };
  command
      .add_option("--camera-position", camera_position,
                  "top (default), bottom, or millimetres right of and below the middle of the screen's top edge")
      ->check(check)
      ->type_name("top|bottom|X,Y");
}

Rig RigOptions::applied_to(Rig rig) const {
  const bool was_below = rig.camera_mm == rig.camera_below_mm();
  if (screen_px && cv::Size(*screen_px) != rig.screen_px) {
    rig.screen_px = *screen_px;
    rig.screen_mm.height = rig.screen_mm.width * screen_px->height / screen_px->width;
  }
  rig.screen_mm = screen_mm.value_or(rig.screen_mm);
  if (camera_fov_deg) rig.camera_fov_deg = camera_fov_deg;
  if (camera_position ? *camera_position == "bottom" : was_below) {
    rig.camera_mm = rig.camera_below_mm();
  } else if (camera_position) {
    rig.camera_mm = parse_pair(*camera_position, ",").value_or(Rig().camera_mm);
  }
  return rig;
}

void EngineOptions::add_to(CLI::App& command) {
  command.add_option("--model", model, "See `gazemap models`; or a budget, as in litegaze:75M or litegaze:4ms")
      ->type_name("NAME|FILE")
      ->capture_default_str();
  command.add_option("--profile", profile, "A calibration")->type_name("FILE");
  rig.add_to(command);
  add_device_option(command, device);
  add_threads_option(command, threads);
}

TrackerOptions EngineOptions::resolve() const {
  cv::setNumThreads(threads);
  TrackerOptions options{.model = model, .device = device, .threads = threads};
  if (!profile.empty()) options.profile = Profile::load(profile);
  options.profile.rig = rig.applied_to(options.profile.rig);
  return options;
}

void TrainingOptions::add_to(CLI::App& command) {
  command.add_option("--epochs", epochs, "Instead of the recipe's")->check(CLI::PositiveNumber);
  add_hardware_to(command);
}

void TrainingOptions::add_hardware_to(CLI::App& command) {
  command.add_flag("--bfloat16", bfloat16, "Faster on GPUs and on CPUs with AVX-512 BF16, slower on others");
  add_device_option(command, hardware.device);
  add_threads_option(command, hardware.threads);
}

void TrainingOptions::prepare() const {
  available(hardware.device);
  cv::setNumThreads(hardware.threads);
  keep_freed_memory();
}

void OutputOptions::add_to(CLI::App& command) {
  command.add_option("--send", streams, "Live output; may be repeated")
      ->type_name("opengaze[:PORT]|optikey[:PORT]|lsl")
      ->allow_extra_args(false);
  CLI::Option* record =
      command.add_option("--record", recording.folder, "Record gaze into a new folder")->type_name("FOLDER");
  command.add_flag("--record-video", recording.video, "Record the camera's pictures too")->needs(record);
  CLI::Option* images = command.add_option("--stimuli", stimuli, "What the person looks at")->type_name("IMAGE|FOLDER");
  command.add_option("--seconds-per-image", recording.seconds_each, "While recording")
      ->check(CLI::Range(0.05, 3600.0))
      ->needs(images);
}

RecordingOptions OutputOptions::resolve() const {
  if (std::ranges::count(streams, "lsl") > 0) spdlog::warn("{}", kLslNotice);
  RecordingOptions options = recording;
  if (!stimuli.empty()) options.stimuli = find_stimuli(stimuli);
  return options;
}

void require_distinct(const Path& output, const std::vector<Path>& inputs) {
  for (const Path& input : inputs) {
    std::error_code missing;
    const bool in_folder =
        std::filesystem::equivalent(std::filesystem::absolute(output, missing).parent_path(), input, missing);
    if (std::filesystem::equivalent(output, input, missing) || (in_folder && has_image_name(output))) {
      throw Error(std::format("{}: is an input too; choose another output", output.string()));
    }
  }
}

}  // namespace gazemap::app
