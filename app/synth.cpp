
#include "app/commands.h"
#include "app/options.h"
#include "app/progress_bar.h"
#include "core/collection/rendered.h"
#include "core/synth/bake.h"
#include "core/synth/jobs.h"

namespace gazemap::app {
namespace {

struct SynthOptions {
  Path pack, assets, output;
  std::vector<std::string> only;
  std::string head;
  int count = 100;
  int people = 1;
  double seconds = 10;
  std::uint64_t seed = 1;
  int threads = cv::getNumberOfCPUs();
  std::optional<cv::Size2d> size_px;
  RigOptions rig;

  synth::FacePack load_pack() const {
    return synth::FacePack::load(pack.empty() ? data_file("resources/faces/demo.facepack") : pack);
  }
  synth::Sitting sitting() const {
    return {.rig = rig.applied_to({}), .size_px = size_px.value_or(cv::Size2d(640, 480)), .head = head, .seed = seed};
  }
};

}  // namespace

void add_synth(CLI::App& app) {
  const auto options = std::make_shared<SynthOptions>();
  CLI::App* group = app.add_subcommand("synth", "Render synthetic faces")->require_subcommand(1);
  const auto add = [&](const std::string& name, const std::string& description, const std::string& unit, auto job) {
    CLI::App* command = group->add_subcommand(name, description);
    command->add_option("-o,--output", options->output, "Where to write")->required();
    add_threads_option(*command, options->threads);
    if (name != "bake") {
      command->add_option("--pack", options->pack, "A baked face pack (default: the one head that ships)");
      command->add_option("--seed", options->seed, "The same seed gives the same images")->capture_default_str();
    }
    command->callback([options, unit, job] {
      cv::setNumThreads(options->threads);
      ProgressBar bar(unit);
      job(*options, std::ref(bar));
    });
    return command;
  };
  const auto add_count = [&](CLI::App* command) {
    command->add_option("--count", options->count, "Images")->check(CLI::Range(1, 5'000'000))->capture_default_str();
  };
  const auto add_sitting = [&](CLI::App* command) {
    command->add_option("--head", options->head, "A portrait's name, such as faker/male_3");
    add_size_option(*command, "--size", options->size_px, "The image in pixels (default 640x480)");
    options->rig.add_to(*command);
  };

  CLI::App* bake = add("bake", "Fit the head model to portraits, once, into a face pack", "heads",
                       [](const SynthOptions& o, const Progress& progress) {
                         synth::bake_pack(o.assets, o.only, progress).save(o.output);
                       });
  bake->add_option("assets", options->assets, "Folder with head/, portraits/ and environments/")->required();
  bake->add_option("--only", options->only, "Portraits to keep, such as faker/male_3");

  add_count(add("samples", "Labelled close-ups for training, into a folder", "images",
                [](const SynthOptions& o, const Progress& progress) {
                  synth::write_samples(o.load_pack(), o.output, o.count, o.seed, progress);
                }));

  CLI::App* dataset = add("dataset", "A dataset of people who go through the default protocol, into a folder", "images",
                          [](const SynthOptions& o, const Progress& progress) {
                            render_dataset(o.load_pack(), o.output, o.people, o.count, o.seed, progress);
                          });
  add_count(dataset);
  dataset->add_option("--people", options->people, "Who share the images")
      ->check(CLI::Range(1, 999))
      ->capture_default_str();

  add("sheet", "A contact sheet of eyes", "", [](const SynthOptions& o, const Progress& /*progress*/) {
    write_image(o.output, synth::contact_sheet(o.load_pack(), o.seed));
  });

  CLI::App* frames = add("frames", "Webcam stills and their targets.csv, into a folder", "frames",
                         [](const SynthOptions& o, const Progress& progress) {
                           synth::write_frames(o.load_pack(), o.sitting(), o.output, o.count, progress);
                         });
  add_count(frames);
  add_sitting(frames);

  CLI::App* clip = add("clip", "A webcam video, with a table of each frame's target beside it", "frames",
                       [](const SynthOptions& o, const Progress& progress) {
                         synth::write_clip(o.load_pack(), o.sitting(), o.output, cvRound(30 * o.seconds), progress);
                       });
  clip->add_option("--seconds", options->seconds, "Length")->check(CLI::Range(0.1, 7200.0))->capture_default_str();
  add_sitting(clip);
}

}  // namespace gazemap::app
