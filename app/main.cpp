#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <QApplication>
#include <format>
#include <opencv2/core/utils/logger.hpp>

#include "app/commands.h"
#include "core/base/error.h"
#include "core/base/files.h"

namespace {

bool needs_display(const CLI::App& command) {
  const std::string& name = command.get_name();
  return name == "replay" || name == "collect" || (name == "bench" && command.count("--window") > 0);
}

/// Commands without a window may still draw a picture.
std::unique_ptr<QCoreApplication> start_qt(bool with_window, int& argc, char** argv) {
  QCoreApplication::setOrganizationName("gazemap");
  QCoreApplication::setApplicationName("gazemap");
  QCoreApplication::setApplicationVersion(GAZEMAP_VERSION);
  qputenv("QT_NO_GUI_THREADPOOL", "1");  // Waking its threads costs a tenth of a core, for pictures of our size.
  if (!with_window) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    return std::make_unique<QGuiApplication>(argc, argv);
  }
#ifdef Q_OS_LINUX
  if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
    throw gazemap::Error("there is no display for the window; `gazemap track` works without one");
  }
#endif
  return std::make_unique<QApplication>(argc, argv);
}

}  // namespace

int main(int argc, char** argv) {
  using namespace gazemap::app;
  try {
    spdlog::set_default_logger(spdlog::stderr_color_mt("gazemap"));
    spdlog::set_pattern("%^%v%$");
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);  // Our own messages name the causes.

    CLI::App app("Webcam gaze tracking with confidence regions. Without a subcommand, opens the window.", "gazemap");
    app.set_version_flag("--version", "gazemap " GAZEMAP_VERSION);
    app.require_subcommand(0, 1);
    for (const auto add :
         {add_window, add_track, add_calibrate, add_replay, add_analyse, add_export, add_models, add_search,
          add_collect, add_import, add_synth, add_train, add_evaluate, add_survey, add_quantise, add_bench})
      add(app);
    int qt_argc = 1;
    std::unique_ptr<QCoreApplication> qt;
    app.parse_complete_callback([&] {
      const auto chosen = app.get_subcommands();
      if (!chosen.empty() && !app.parse_order().empty()) {
        throw gazemap::Error(std::format("{} goes after the subcommand", app.parse_order().front()->get_name()));
      }
      qt = start_qt(chosen.empty() || needs_display(*chosen[0]), qt_argc, argv);
      gazemap::set_data_folder(gazemap::Path(QCoreApplication::applicationDirPath().toStdU16String()).parent_path() /
                               "share/gazemap");
    });
    CLI11_PARSE(app, argc, argv);
    return 0;
  } catch (const std::exception& error) {
    spdlog::error("gazemap: {}", error.what());
    return 1;
  }
}
