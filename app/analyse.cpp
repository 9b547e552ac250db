#include <QApplication>
#include <QRegularExpression>
#include <format>
#include <iostream>

#include "app/commands.h"
#include "app/progress_bar.h"
#include "core/base/error.h"
#include "ui/replay/replay_window.h"
#include "ui/replay/study_painter.h"

namespace gazemap::app {
namespace {

struct AnalyseOptions {
  std::vector<Path> recordings;
  std::optional<std::string> stimulus;
  Path heat_map, scan_path;
  std::vector<std::string> areas;
};

Area parse_area(const std::string& text) {
  const QString number = R"(\s*(\d+(?:\.\d+)?)\s*)";
  const auto match =
      QRegularExpression("^(.+)=" + QStringList(4, number).join(',') + "$").match(QString::fromStdString(text));
  if (!match.hasMatch()) throw Error(std::format("--area \"{}\" is not NAME=X,Y,WIDTH,HEIGHT", text));
  const auto at = [&](int group) { return match.captured(group).toDouble(); };
  return {match.captured(1).toStdString(), {at(2), at(3), at(4), at(5)}};
}

/// With several stimuli, each gets a picture, with its name added to the file's.
void save_pictures(const Study& study, const std::vector<std::string>& stimuli, ui::StudyView view, const Path& file) {
  if (file.empty()) return;
  for (const std::string& stimulus : stimuli) {
    const std::string name =
        std::format("{}-{}{}", file.stem().string(), stimulus.empty() ? "no-image" : Path(stimulus).filename().string(),
                    file.extension().string());
    ui::save_picture(ui::study_picture(study, stimulus, view), stimuli.size() > 1 ? file.parent_path() / name : file);
  }
}

void run(const AnalyseOptions& options) {
  std::vector<Area> areas;
  std::ranges::transform(options.areas, std::back_inserter(areas), parse_area);
  ProgressBar bar("samples");
  const Study study(options.recordings, std::ref(bar));
  if (options.stimulus && std::ranges::count(study.stimuli(), *options.stimulus) == 0) {
    throw Error(std::format("no recording shows \"{}\"; without --stimulus, the table lists those that they do",
                            *options.stimulus));
  }
  const std::vector<std::string> stimuli = options.stimulus ? std::vector{*options.stimulus} : study.stimuli();
  save_pictures(study, stimuli, ui::StudyView::kHeatMap, options.heat_map);
  save_pictures(study, stimuli, ui::StudyView::kScanPath, options.scan_path);
  if (areas.empty()) areas.push_back({"screen", cv::Rect({}, study.screen_px())});
  if (!(std::cout << study.dwell_csv(stimuli, areas) << std::flush)) throw Error("cannot write the table");
}

}  // namespace

void add_analyse(CLI::App& app) {
  const auto options = std::make_shared<AnalyseOptions>();
  CLI::App* command =
      app.add_subcommand("analyse", "Dwell times of recordings as CSV; heat maps and scan paths as pictures")
          ->alias("analyze");
  command->add_option("recordings", options->recordings, "Their folders")->required();
  command->add_option("--stimulus", options->stimulus, "Only the time when this image showed");
  command->add_option("--area", options->areas, "In screen pixels; may be repeated")
      ->type_name("NAME=X,Y,W,H")
      ->allow_extra_args(false);
  command->add_option("--heat-map", options->heat_map, "The summed maps")->type_name("FILE.png");
  command->add_option("--scan-path", options->scan_path, "The fixations in order")->type_name("FILE.png");
  command->callback([options] { run(*options); });
}

void add_replay(CLI::App& app) {
  const auto recordings = std::make_shared<std::vector<Path>>();
  CLI::App* command = app.add_subcommand("replay", "Open recordings in a window");
  command->add_option("recordings", *recordings, "Their folders")->required();
  command->callback([recordings] {
    std::ranges::for_each(*recordings, Recording::load);  // A wrong folder is an error here, not an empty window.
    ui::Theme::apply_remembered();
    ui::ReplayWindow::open(*recordings, nullptr);
    QApplication::exec();
  });
}

}  // namespace gazemap::app
