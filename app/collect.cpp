#include <QApplication>

#include "app/commands.h"
#include "app/options.h"
#include "core/base/error.h"
#include "ui/common/screen_setup.h"
#include "ui/datasets/collection_window.h"

namespace gazemap::app {
namespace {

struct CollectOptions {
  Path dataset, protocol;
  std::string participant, source = "camera";
  EngineOptions engine;
};

void run(const CollectOptions& options) {
  if (!is_camera(options.source)) throw Error("collecting needs a camera; `gazemap import` takes images from files");
  const ui::WindowOptions setup{.tracker = options.engine.resolve(), .rig_given = options.engine.rig_given()};
  const Protocol protocol = Protocol::of_dataset(options.dataset, options.protocol);
  ui::Theme::apply_remembered();
  ui::Session session(setup.tracker);
  const QWidget anchor;
  const ui::ScreenSetup screen(anchor, setup);
  session.run([rig = screen.rig_without_profile(ui::Source::Kind::kCamera)](Tracker& tracker) {
    tracker.personal().set_rig(rig);
  });
  session.open(ui::Source::at(options.source));
  ui::CollectionWindow window(session, options.dataset, protocol, options.participant);
  screen.show_full_screen(window);
  QApplication::exec();
}

}  // namespace

void add_collect(CLI::App& app) {
  const auto options = std::make_shared<CollectOptions>();
  CLI::App* command =
      app.add_subcommand("collect", "Collect a participant's looks at click targets; it resumes where they stopped");
  command->add_option("dataset", options->dataset, "A dataset's folder, which may be new")->required();
  command->add_option("--participant", options->participant, "Fills in the ID");
  command->add_option("--protocol", options->protocol, "For a new dataset, instead of the default one")
      ->type_name("FILE.json");
  command->add_option("--source", options->source, "camera or camera:N")->capture_default_str();
  options->engine.add_to(*command);
  command->callback([options] { run(*options); });
}

}  // namespace gazemap::app
