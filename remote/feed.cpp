// Renders fresh training examples to standard output, for as long as they are read.

#include <fcntl.h>

#include <CLI/CLI.hpp>
#include <iostream>
#include <mutex>
#include <random>

#include "core/base/error.h"
#include "core/examples/example_maker.h"
#include "core/imaging/parallel.h"
#include "core/nets/architectures.h"
#include "core/synth/close_ups.h"

namespace gazemap {
namespace {

/// Rendering costs ten times as much as augmenting.
constexpr int kExamplesPerPicture = 3;

/// As ExamplePool reads it.
cv::Mat row_of(const Example& example) {
  std::vector<float> values = example.truth;
  for (const auto& input : example.inputs) values.insert(values.end(), input.begin(), input.end());
  cv::Mat halves;
  cv::Mat(values).convertTo(halves, CV_16F);
  return halves;
}

void feed(const synth::FacePack& pack, const Recipe& recipe, std::uint64_t seed) {
  const Graph graph = make_architecture(recipe.architecture);
  if (std::ranges::all_of(pack.heads, &synth::BakedHead::held_out))
    throw Error("all of the pack's people are held out");
  std::mutex mutex;
  parallel_for(std::numeric_limits<int>::max() / 2, [&](int person) {
    Random random(seed, person);
    std::vector<cv::Mat> rows;
    for (const auto& [sample, jpeg] : synth::render_close_ups(pack, synth::kCloseUpsPerPerson, random)) {
      if (sample.held_out || !can_learn_from(graph, sample)) continue;
      const cv::Mat picture = decode_image(jpeg);
      for (int i = 0; i < kExamplesPerPicture; ++i) {
        rows.push_back(
            row_of(make_example(graph, {picture.clone(), sample.camera, sample.corners_px}, sample, recipe, random)));
      }
    }
    const std::scoped_lock lock(mutex);
    for (const cv::Mat& row : rows) {
      const auto count = static_cast<std::uint32_t>(row.total());
      if (std::fwrite(&count, sizeof count, 1, stdout) != 1 ||
          std::fwrite(row.data, row.elemSize(), count, stdout) != count)
        throw Error("nobody reads the examples");
    }
  });
}

}  // namespace
}  // namespace gazemap

int main(int argc, char** argv) {
  using namespace gazemap;
  try {
    std::string pack;
    std::string recipe;
    std::uint64_t seed = std::random_device()();
    int threads = cv::getNumberOfCPUs();
    CLI::App app("Renders examples for gazemap-trainer, to standard output");
    app.add_option("pack", pack, "From `gazemap synth bake`")->required();
    app.add_option("recipe", recipe, "A JSON file")->required();
    app.add_option("--seed", seed, "Default: a new one, so that a resumed run sees new faces");
    app.add_option("--threads", threads, "CPU threads")->check(CLI::Range(1, 1024));
    CLI11_PARSE(app, argc, argv);
    cv::setNumThreads(threads);
#ifdef F_SETPIPE_SZ
    fcntl(fileno(stdout), F_SETPIPE_SZ, 1 << 20);  // The default holds less than one example.
#endif
    feed(synth::FacePack::load(pack), Recipe::find(recipe), seed);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "gazemap-feed: " << error.what() << '\n';
    return 1;
  }
}
