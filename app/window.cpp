#include <QApplication>
#include <QSettings>
#include <format>

#include "app/commands.h"
#include "app/options.h"
#include "core/base/error.h"
#include "ui/common/gaze_painter.h"
#include "ui/live/main_window.h"

namespace gazemap::app {
namespace {

struct Options {
  std::string source;
  bool demo = false;
  Path screenshot;
  EngineOptions engine;
  OutputOptions outputs;
};

/// Runs until tracking has shown long enough for the figures to fill in. Returns why it did not, or nothing.
std::string wait_for_tracking(ui::MainWindow& window) {
  using namespace std::chrono_literals;
  std::string problem = "no gaze showed within 20 s";
  QEventLoop loop;
  std::optional<Clock::time_point> first;
  QObject::connect(&window.session(), &ui::Session::sampled, &loop, [&](const GazeSample& sample) {
    if (!sample.gaze) return;
    first = first.value_or(Clock::now());
    if (Clock::now() - *first < 1700ms) return;
    problem.clear();
    loop.quit();
  });
  QObject::connect(&window.session(), &ui::Session::source_failed, &loop, [&](const QString& cause) {
    problem = cause.toStdString();
    loop.quit();
  });
  QTimer::singleShot(20s, &loop, &QEventLoop::quit);
  loop.exec();
  return problem;
}

void run(const Options& options) {
  const EngineOptions& engine = options.engine;
  ui::MainWindow window({.tracker = engine.resolve(),
                         .source = options.demo ? ui::Source::demo() : ui::Source::at(options.source),
                         .profile_file = engine.profile.empty() ? Path() : std::filesystem::absolute(engine.profile),
                         .rig_given = engine.rig_given(),
                         .camera_placed = engine.rig.camera_position.has_value(),
                         .recording = options.outputs.resolve(),
                         .streams = options.outputs.streams});
  window.show();
  if (options.screenshot.empty()) {
    QApplication::exec();
    return;
  }
  const std::string problem = wait_for_tracking(window);
  ui::save_picture(window.grab().toImage(), options.screenshot);
  if (!problem.empty()) throw Error(std::format("saved {}, but {}", options.screenshot.string(), problem));
}

}  // namespace

void add_window(CLI::App& app) {
  const auto options = std::make_shared<Options>();
  CLI::Option* source =
      app.add_option("--source", options->source, "camera, camera:N, a video, an image or a folder of images");
  app.add_flag("--demo", options->demo, "Track a synthetic face")->excludes(source);
  app.add_option("--screenshot", options->screenshot, "Save the window once tracking shows, then exit")
      ->type_name("FILE.png");
  options->engine.add_to(app);
  options->outputs.add_to(app);
  app.callback([&app, options] {
    if (!app.get_subcommands().empty()) return;
    const auto remembered = [](const char* key, const std::string& usual) {
      return QSettings().value(key, QString::fromStdString(usual)).toString().toStdString();
    };
    if (options->source.empty()) options->source = remembered("camera", "camera");
    const std::string model = remembered("model", kDefaultModel);
    if (app.count("--model") == 0 && is_model(model)) options->engine.model = model;
    run(*options);
  });
}

}  // namespace gazemap::app
