#include "app/bench_window.h"

#include <QApplication>
#include <ctime>
#include <format>

#include "app/memory.h"
#include "core/base/error.h"
#include "core/base/statistics.h"
#include "ui/common/gaze_canvas.h"
#include "ui/live/main_window.h"

namespace gazemap::app {

Json time_window(const TrackerOptions& tracker, const std::string& source, int frames) {
  ui::MainWindow window({.tracker = tracker, .source = ui::Source::at(source)});
  std::vector<double> latencies_ms;
  std::optional<Clock::time_point> start;
  std::clock_t cpu_start = 0;
  std::string problem = "the window was closed early";
  QObject::connect(window.findChild<ui::GazeCanvas*>(), &ui::GazeCanvas::painted, [&](double latency_ms) {
    if (start) {
      latencies_ms.push_back(latency_ms);
      if (std::ssize(latencies_ms) == frames) QApplication::exit();
    } else {
      start = Clock::now();
      cpu_start = std::clock();
    }
  });
  QObject::connect(&window.session(), &ui::Session::source_failed, [&](const QString& cause) {
    problem = cause.toStdString();
    QApplication::exit();
  });
  window.show();
  QApplication::exec();
  if (!start || std::ssize(latencies_ms) < frames) throw Error(problem);
  const double wall_s = std::chrono::duration<double>(Clock::now() - *start).count();
  return {{"name", tracker.model},
          {"frames_per_s", frames / wall_s},
          {"core_share", static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC / wall_s},
          {"latency_median_ms", median(latencies_ms)},
          {"latency_p99_ms", quantile(latencies_ms, 0.99)},
          {"memory_mb", peak_memory_mb()}};
}

std::string window_text(const Json& result) {
  const auto figure = [&](const char* name) { return result[name].get<double>(); };
  return std::format(
      "{:.1f} frames per second on {:.0f}% of a core, in {:.0f} MB\n"
      "From a frame's arrival to its painted map: {:.1f} ms at the median, {:.1f} ms at the 99th percentile\n",
      figure("frames_per_s"), 100 * figure("core_share"), figure("memory_mb"), figure("latency_median_ms"),
      figure("latency_p99_ms"));
}

}  // namespace gazemap::app
