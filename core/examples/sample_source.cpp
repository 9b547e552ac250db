#include "core/examples/sample_source.h"

#include "core/examples/example_maker.h"
#include "core/imaging/parallel.h"
#include "core/nets/architectures.h"

namespace gazemap {

std::vector<SampleRef> select_samples(const std::vector<SampleSet>& sets, bool held_out) {
  std::vector<SampleRef> samples;
  for (const SampleSet& set : sets) {
    for (const Sample& sample : set.samples) {
      if (sample.held_out == held_out) samples.push_back({&set.folder, &sample});
    }
  }
  return samples;
}

SampleSource::SampleSource(std::vector<SampleRef> samples, Graph graph, Recipe recipe)
    : samples_(std::move(samples)), graph_(std::move(graph)), recipe_(std::move(recipe)) {
  std::erase_if(samples_, [&](const SampleRef& item) { return !can_learn_from(graph_, *item.sample); });
}

SampleSource SampleSource::for_testing(std::vector<SampleRef> samples, const Graph& graph, const Recipe& recipe) {
  return {std::move(samples),
          graph,
          {.augment = false, .jitter = is_landmark_network(graph) ? recipe.jitter : Recipe().jitter}};
}

bool SampleSource::has_real_faces() const {
  return std::ranges::any_of(samples_, [](const SampleRef& item) { return item.sample->real; });
}

std::vector<Example> SampleSource::take(int epoch, std::int64_t first, int count) {
  if (epoch != epoch_) {
    epoch_ = epoch;
    order_ = samples_;
    Random random(~recipe_.seed, epoch);
    for (size_t left = order_.size(); left > 1; --left) std::swap(order_[left - 1], order_[random.below(left)]);
  }
  std::vector<Example> examples(count);
  parallel_for(count, [&](int i) {
    const auto [folder, sample] = order_.at(first + i);
    Random random(recipe_.seed, epoch * size() + first + i);
    examples[i] = make_example(graph_, sample->face(*folder), *sample, recipe_, random);
  });
  return examples;
}

}  // namespace gazemap
