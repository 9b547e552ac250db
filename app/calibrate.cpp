#include <spdlog/spdlog.h>

#include <format>

#include "app/commands.h"
#include "app/options.h"
#include "app/progress_bar.h"
#include "core/base/error.h"
#include "core/dataset/targets.h"
#include "core/imaging/image_codec.h"
#include "ui/common/gaze_painter.h"

namespace gazemap::app {
namespace {

struct CalibrateOptions {
  Path targets, output, picture;
  EngineOptions engine;
};

void run(const CalibrateOptions& options) {
  require_distinct(options.output, {options.targets, options.engine.model});
  TrackerOptions setup = options.engine.resolve();
  const auto targets = read_targets(options.targets, setup.profile.rig.screen_px);
  if (targets.size() > Profile::kMaxLooks)
    throw Error(std::format("a profile holds at most {} pictures", Profile::kMaxLooks));
  Tracker tracker(setup);
  std::vector<TargetLook> looks;
  ProgressBar bar("images");
  for (int i = 0; i < std::ssize(targets); ++i) {
    auto face = tracker.find_face(read_image(targets[i].image));
    if (face && !eyes_shut(face->opening_mm)) {
      face->image = face->image.trimmed();
      looks.push_back({*face, targets[i].target_px});
    } else {
      spdlog::warn("{}: skipped, as {}", targets[i].image.string(), face ? "the eyes are shut" : "no face was found");
    }
    bar(i + 1, static_cast<int>(targets.size()));
  }
  const CalibrationReport report = tracker.personal().calibrate(looks, !options.engine.rig.camera_position);
  tracker.personal().profile().save(options.output);
  spdlog::info("{}", report.summary());
  spdlog::info(
      "Wrote {}. It holds pictures of the face, so that it works with every model; delete the file to remove them.",
      options.output.string());
  if (options.picture.empty()) return;
  QImage picture(1280, 860, QImage::Format_RGB32);
  QPainter painter(&picture);
  ui::paint_validation(painter, picture.rect(), report);
  ui::save_picture(picture, options.picture);
}

}  // namespace

void add_calibrate(CLI::App& app) {
  const auto options = std::make_shared<CalibrateOptions>();
  CLI::App* command =
      app.add_subcommand("calibrate", "Make a profile from images of looks at known points; --profile extends one");
  command->add_option("targets", options->targets, "A table with the columns image,x,y")->required();
  command->add_option("-o,--output", options->output, "The profile to write")->required();
  command->add_option("--picture", options->picture, "Draw the targets and their estimates")->type_name("FILE.png");
  options->engine.add_to(*command);
  command->callback([options] { run(*options); });
}

}  // namespace gazemap::app
