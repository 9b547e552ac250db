#include "core/evaluation/training_run.h"

#include "core/base/error.h"
#include "core/dataset/dataset.h"
#include "core/training/ranks.h"

namespace gazemap {
namespace {

bool is_real(const SampleRef& item) { return item.sample->real; }

}  // namespace

TrainingData TrainingData::load(const std::vector<Path>& folders) {
  TrainingData data{.held_out_kind = "people"};
  for (const Path& folder : folders) {
    if (!Dataset::exists(folder)) {
      data.sets.push_back(SampleSet::load(folder));
      continue;
    }
    const Dataset dataset = Dataset::load(folder);
    data.sets.push_back(dataset.for_training());
    if (!dataset.holds_out_people()) data.held_out_kind = "clicks";
  }
  return data;
}

std::vector<SampleRef> TrainingData::to_learn_from() const {
  constexpr size_t kMostRepeats = 50;
  std::vector<SampleRef> samples = select_samples(sets, false);
  std::vector<SampleRef> real;
  std::ranges::copy_if(samples, std::back_inserter(real), is_real);
  const size_t rendered = samples.size() - real.size();
  for (size_t copies = 1; copies < kMostRepeats && 3 * copies * real.size() < rendered; ++copies) {
    samples.insert(samples.end(), real.begin(), real.end());
  }
  return samples;
}

std::vector<SampleRef> TrainingData::held_out() const {
  std::vector<SampleRef> samples = select_samples(sets, true);
  if (std::ranges::any_of(samples, is_real)) std::erase_if(samples, std::not_fn(is_real));
  return samples;
}

TrainingOutcome train_on(const TrainingJob& job, const TrainingData& data,
                         const std::function<bool(const TrainingProgress&)>& report) {
  const Graph graph = job.graph();
  SampleSource examples(data.to_learn_from(), graph, job.recipe);
  SampleSource tests = SampleSource::for_testing(data.held_out(), graph, job.recipe);
  if (job.recipe.fixed_spread && (tests.size() == 0 || !graph.outputs().contains("gaze"))) {
    throw Error("fixed_spread needs a network that gives angles, and held-out samples to measure it on");
  }
  TrainingOutcome outcome{.finished = train(job, examples, report)};
  if (!outcome.finished || job.trains_supernet() || !Ranks::world().is_first()) return outcome;
  if (job.from_model) outcome.before = held_out_error(*job.from_model, tests, job.device);
  Model model = Model::load(job.output);
  outcome.after = held_out_error(model, tests, job.device);
  if (job.recipe.fixed_spread) {
    fix_spread(model, outcome.after.rms_rad);
    model.save(job.output);
  }
  return outcome;
}

}  // namespace gazemap
