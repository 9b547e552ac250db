#include <spdlog/spdlog.h>

#include <QString>
#include <format>
#include <set>

#include "app/commands.h"
#include "app/interrupt.h"
#include "app/options.h"
#include "app/progress_bar.h"
#include "core/base/error.h"
#include "core/collection/importer.h"

namespace gazemap::app {
namespace {

struct ImportOptions {
  Path source, output;
  std::string participant;
  RigOptions rig;
  int threads = cv::getNumberOfCPUs();
};

void run(const ImportOptions& options) {
  constexpr size_t kMostNamed = 5;
  cv::setNumThreads(options.threads);
  auto people = find_participants(options.source, options.rig.applied_to({}), options.participant);
  std::set<QString> ids;
  for (ForeignParticipant& person : people) {
    person.id = participant_id(options.output, person.id);
    if (!ids.insert(QString::fromStdString(person.id).toCaseFolded()).second) {
      throw Error(std::format("two participants' IDs differ only in letter case: {}", person.id));
    }
  }
  Importer importer(options.output);
  catch_interrupts();
  int total = 0;
  for (const ForeignParticipant& person : people) {
    const std::string& id = person.id;
    if (std::filesystem::exists(options.output / id)) {
      spdlog::warn("{}: is in the dataset already, and stays as it is", id);
      continue;
    }
    const ImportResult result = [&] {
      ProgressBar bar("images");
      return importer.add(id, person.frames(), [&](int done, int count) {
        if (interrupted()) throw Error("interrupted; the same command goes on with the participants who are missing");
        bar(done, count, id);
      });
    }();
    total += result.imported;
    spdlog::info("{}: {} samples, and {} images without a face with open eyes", id, result.imported,
                 result.skipped.size());
    for (const Path& image : std::span(result.skipped).first(std::min(kMostNamed, result.skipped.size()))) {
      spdlog::warn("  skipped {}", image.string());
    }
  }
  if (total == 0) throw Error("nothing was imported");
}

}  // namespace

void add_import(CLI::App& app) {
  const auto options = std::make_shared<ImportOptions>();
  CLI::App* command = app.add_subcommand("import", "Add images with known targets to a dataset");
  command->add_option("source", options->source, "An image,x,y table, or the folder of MPIIFaceGaze or GazeCapture")
      ->required();
  command->add_option("-o,--output", options->output, "The dataset, which may be new")->required();
  command->add_option("--participant", options->participant,
                      "For a table without such a column (default: from its name)");
  options->rig.add_to(*command);
  add_threads_option(*command, options->threads);
  command->callback([options] { run(*options); });
}

}  // namespace gazemap::app
