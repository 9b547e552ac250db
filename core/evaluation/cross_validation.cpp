#include "core/evaluation/cross_validation.h"

#include <format>

#include "core/base/error.h"
#include "core/evaluation/summary.h"
#include "core/examples/sample_source.h"
#include "core/nets/architectures.h"
#include "core/training/held_out.h"

namespace gazemap {
namespace {

struct Fold {
  std::vector<std::string> ids;
  std::vector<const DatasetSample*> samples;
};

std::vector<Fold> make_folds(const Dataset& dataset, const EvaluationJob& job) {
  constexpr int kUsualFolds = 7;
  std::vector<Fold> people;
  for (const Participant& participant : dataset.participants) {
    Fold person{.ids = {participant.id}};
    for (const DatasetSample& sample : participant.samples) {
      if (!sample.look.excluded) person.samples.push_back(&sample);
    }
    if (!person.samples.empty()) people.push_back(std::move(person));
  }
  if (people.empty()) throw Error(std::format("{}: the dataset has no samples", dataset.folder.string()));
  const bool trains =
      std::ranges::any_of(job.contenders, [](const Contender& contender) { return contender.recipe.has_value(); });
  const int count = trains ? job.folds.value_or(std::clamp(static_cast<int>(people.size()), 2, kUsualFolds)) : 1;
  if (count > std::ssize(people)) {
    throw Error(std::format(
        "{} folds need as many participants, and the dataset has {}; --model tests a model without training", count,
        people.size()));
  }
  std::vector<Fold> folds(count);
  for (size_t i = 0; i < people.size(); ++i) {
    Fold& fold = folds[i % count];
    fold.ids.push_back(people[i].ids[0]);
    fold.samples.insert(fold.samples.end(), people[i].samples.begin(), people[i].samples.end());
  }
  return folds;
}

/// FNV-1a, which unlike std::hash is the same in every build.
void mix(std::uint64_t& hash, std::string_view text) {
  for (const unsigned char letter : text) hash = (hash ^ letter) * 0x100000001B3;
}

class FoldTrainer {
 public:
  FoldTrainer(const Dataset& dataset, const std::vector<Fold>& folds, const EvaluationJob& job,
              const StepProgress& progress)
      : dataset_(dataset), folds_(folds), job_(job), progress_(progress) {}

  /// One for each fold.
  std::vector<Model> models_of(const Contender& contender) const {
    if (!contender.recipe) return {folds_.size(), contender.model.value_or(Model())};
    std::vector<Model> models;
    for (size_t fold = 0; fold < folds_.size(); ++fold)
      models.push_back(train_without(fold, contender, *contender.recipe));
    if (contender.recipe->fixed_spread) fix_spreads(models);
    return models;
  }

 private:
  std::vector<SampleRef> samples_where(const std::function<bool(size_t fold)>& wanted) const {
    std::vector<SampleRef> samples;
    for (size_t fold = 0; fold < folds_.size(); ++fold) {
      if (!wanted(fold)) continue;
      for (const DatasetSample* sample : folds_[fold].samples) samples.push_back({&dataset_.folder, sample});
    }
    return samples;
  }

  Model train_without(size_t fold, const Contender& contender, const Recipe& recipe) const {
    const std::vector<SampleRef> samples = samples_where([&](size_t other) { return other != fold; });
    // The name changes with all that the model depends on, so a model from an earlier run is never the wrong one.
    std::uint64_t hash = 0xCBF29CE484222325;
    mix(hash, recipe.as_json().dump() + (contender.model ? contender.model->as_json().dump() : ""));
    for (const auto& [folder, sample] : samples)
      mix(hash, std::format("{}{}{}", sample->image, sample->gaze.x, sample->gaze.y));
    const TrainingJob job{.recipe = recipe,
                          .from_model = contender.model,
                          .output = job_.models_folder / std::format("fold{}-{:016x}.gazemodel", fold + 1, hash),
                          .device = job_.hardware.device,
                          .threads = job_.hardware.threads,
                          .bfloat16 = job_.bfloat16};
    const Graph graph = job.graph();
    if (job.trains_supernet() || gaze_output_name(graph).empty() ||
        (recipe.fixed_spread && gaze_output_name(graph) != "gaze")) {
      throw Error(
          std::format("the recipe {} does not give one gaze model; for LiteGaze, use --from litegaze-xs or the like",
                      contender.name));
    }
    if (!std::filesystem::exists(job.output)) {
      std::filesystem::create_directories(job_.models_folder);
      SampleSource examples(samples, graph, recipe);
      train(job, examples,
            [&, step = std::format("{}, fold {} of {}: training", contender.name, fold + 1, folds_.size())](
                const TrainingProgress& now) {
              progress_(step, static_cast<int>(now.images_done), static_cast<int>(now.images_total));
              return true;
            });
    }
    return Model::load(job.output);
  }

  /// Each fold's spread comes from the held-out errors of the other folds.
  void fix_spreads(std::vector<Model>& models) const {
    std::vector<HeldOutError> errors;
    for (size_t fold = 0; fold < folds_.size(); ++fold) {
      auto tests =
          SampleSource::for_testing(samples_where([&](size_t other) { return other == fold; }), models[fold].graph, {});
      errors.push_back(held_out_error(models[fold], tests, job_.hardware.device));
    }
    for (size_t fold = 0; fold < folds_.size(); ++fold) {
      cv::Vec2d variance;
      for (size_t other = 0; other < folds_.size(); ++other) {
        const cv::Vec2d rms_rad(errors[other].rms_rad.data());
        if (other != fold) variance += rms_rad.mul(rms_rad) / static_cast<double>(folds_.size() - 1);
      }
      fix_spread(models[fold], {std::sqrt(variance[0]), std::sqrt(variance[1])});
    }
  }

  const Dataset& dataset_;
  const std::vector<Fold>& folds_;
  const EvaluationJob& job_;
  const StepProgress& progress_;
};

}  // namespace

Evaluation evaluate(const Dataset& dataset, const EvaluationJob& job, const StepProgress& progress) {
  constexpr size_t kExamples = 4;
  const std::vector<Fold> folds = make_folds(dataset, job);
  Evaluation evaluation;
  Json& report = evaluation.report;
  report["dataset"] = std::filesystem::canonical(dataset.folder).filename().string();
  size_t rendered = 0;
  for (const Fold& fold : folds) {
    report["folds"].push_back(fold.ids);
    rendered += std::ranges::count(fold.samples, false, &Sample::real);
  }
  report["rendered_samples"] = rendered;
  for (const Contender& contender : job.contenders) {
    const Json recipe = contender.recipe ? contender.recipe->as_json() : Json();
    const std::vector<Model> models = FoldTrainer(dataset, folds, job, progress).models_of(contender);
    std::vector<Trial> trials;
    for (size_t fold = 0; fold < folds.size(); ++fold) {
      const std::string step = std::format("{}, fold {} of {}: testing", contender.name, fold + 1, folds.size());
      std::ranges::copy(run_trials(models[fold], dataset.folder, folds[fold].samples, std::bind_front(progress, step)),
                        std::back_inserter(trials));
    }
    report["models"]
        .emplace_back(summarise(trials))
        .update({{"name", contender.name}, {"flops", models[0].graph.flops()}, {"recipe", recipe}});
    // Evenly spaced, and so chosen without a look at the answers.
    auto& examples = evaluation.examples.emplace_back();
    for (size_t i = 0; i < kExamples; ++i) {
      const auto& samples = folds[i % folds.size()].samples;
      examples.push_back(
          example_map(models[i % folds.size()], dataset.folder, *samples[samples.size() * i / kExamples]));
    }
  }
  report["t_tests"] = compare(report["models"]);
  return evaluation;
}

}  // namespace gazemap
