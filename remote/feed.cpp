// Renders fresh training examples to standard output, for as long as they are read.

#include <CLI/CLI.hpp>
#include <iostream>
#include <mutex>
#include <random>

#include "core/examples/example_maker.h"
#include "core/imaging/parallel.h"
#include "core/nets/architectures.h"
#include "core/synth/close_ups.h"
#include "remote/example_pipe.h"

namespace gazemap {
namespace {

void feed(const synth::FacePack& pack, const Recipe& recipe, std::uint64_t seed) {
  constexpr int kPeoplePerTurn = 64;  // Shuffled together, so that a batch shows many people.
  const Graph graph = make_architecture(recipe.architecture);
  if (std::ranges::all_of(pack.heads, &synth::BakedHead::held_out))
    throw Error("all of the pack's people are held out");
  for (std::uint64_t turn = 0;; ++turn) {
    std::vector<Example> examples;
    std::mutex mutex;
    parallel_for(kPeoplePerTurn, [&](int person) {
      Random random(seed, turn * kPeoplePerTurn + person);
      for (const auto& [sample, jpeg] : synth::render_close_ups(pack, synth::kCloseUpsPerPerson, random)) {
        if (sample.held_out || !can_learn_from(graph, sample)) continue;
        Example example =
            make_example(graph, {decode_image(jpeg), sample.camera, sample.corners_px}, sample, recipe, random);
        const std::scoped_lock lock(mutex);
        examples.push_back(std::move(example));
      }
    });
    std::ranges::shuffle(examples, std::mt19937_64(seed + turn));
    if (!std::ranges::all_of(examples, [](const Example& example) { return write_example(example, stdout); })) return;
  }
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
    feed(synth::FacePack::load(pack), Recipe::find(recipe), seed);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "gazemap-feed: " << error.what() << '\n';
    return 1;
  }
}
