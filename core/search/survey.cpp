#include "core/search/survey.h"

#include <ATen/Parallel.h>

#include "core/base/error.h"
#include "core/base/statistics.h"
#include "core/search/evolution.h"
#include "core/search/pictures.h"
#include "core/training/batch.h"
#include "core/training/losses.h"

namespace gazemap {
namespace {

constexpr std::array<std::pair<const char*, double>, 4> kBudgets{
    {{"litegaze-xs", 60e6}, {"litegaze-s", 90e6}, {"litegaze-m", 120e6}, {"litegaze-l", 150e6}}};

double flops_of(const Graph& graph) { return static_cast<double>(graph.flops()); }

std::vector<Batch> first_batches(ExampleSource& examples, std::int64_t total, at::Device device) {
  const std::int64_t batch_size = device.is_cpu() ? 16 : 1024;  // To stay in a CPU's cache, or to fill a GPU.
  const Graph graph = sub_network(SubnetChoice::smallest()).graph;
  total = std::min(total, examples.size());
  if (total == 0) throw Error("the data has no held-out people to measure networks on");
  std::vector<Batch> batches;
  for (std::int64_t first = 0; first < total; first += batch_size) {
    Batch& batch = batches.emplace_back(
        Batch::of(examples.take(0, first, static_cast<int>(std::min(batch_size, total - first))), graph, device));
    batch.inputs[0] = batch.inputs[0].contiguous(at::MemoryFormat::ChannelsLast);
  }
  return batches;
}

/// Learns from four fifths of the measurements, and ranks the rest.
void judge_predictor(Survey& survey) {
  const std::span measured(survey.measured);
  const Predictor trial = Predictor::fit(measured.subspan(measured.size() / 5));
  std::vector<double> errors_deg;
  std::vector<double> predicted_deg;
  std::vector<double> savings;
  for (const auto& [choice, error_deg] : measured.first(measured.size() / 5)) {
    errors_deg.push_back(error_deg);
    predicted_deg.push_back(trial.error_deg(choice));
    savings.push_back(-flops_of(sub_network(choice).graph));
  }
  survey.rank_correlation = rank_correlation(errors_deg, predicted_deg);
  survey.flops_rank_correlation = rank_correlation(errors_deg, savings);
}

}  // namespace

Survey take_survey(const SurveyJob& job, ExampleSource& pictures, ExampleSource& held_out, const Progress& progress) {
  at::set_num_threads(job.hardware.threads);
  const at::Device device = torch_device(job.hardware.device);
  const Supernet supernet = Supernet::load(job.supernet, job.bfloat16, device);
  const std::vector<Batch> batches = first_batches(held_out, job.examples, device);
  const std::vector<Bytes> typical = typical_pictures(supernet, pictures, device);
  const at::Tensor typical_batch = picture_batch(typical).to(device);

  int done = 0;
  const auto measure = [&](const SubnetChoice& choice) {
    const at::NoGradGuard no_gradients;
    const TorchNet net = supernet.part(choice, typical_batch);
    std::vector<at::Tensor> errors;
    for (const Batch& batch : batches) {
      errors.push_back(score(net.forward(batch.inputs, TorchNet::Mode::kInfer), batch.truth, {}).errors);
    }
    if (progress) progress(++done, job.networks + 2 + 2 * static_cast<int>(kBudgets.size()));
    return MeasuredSubnet{choice, at::cat(errors).mean().item<double>()};
  };

  std::mt19937_64 engine(job.networks);
  std::vector<MeasuredSubnet> measured(job.networks);
  std::ranges::generate(measured, [&] {
    return measure(SubnetChoice::random({}, std::uniform_real_distribution(0.03, 0.97)(engine), engine));
  });
  Survey survey{.fingerprint = fingerprint_of(supernet),
                .pictures = typical,
                .predictor = Predictor::fit(measured),
                .measured = measured};
  judge_predictor(survey);

  const auto add_end = [&](const char* name, const SubnetChoice& choice) {
    const MeasuredSubnet only = measure(choice);
    survey.named.push_back({name, only, only.error_deg});
  };
  add_end("litegaze-min", SubnetChoice::smallest());
  for (const auto& [name, flops] : kBudgets) {
    survey.named.push_back({name, measure(evolutionary_search(survey.predictor, {flops_of, flops})),
                            measure(random_search(survey.predictor, {flops_of, flops})).error_deg});
  }
  add_end("litegaze-max", SubnetChoice::largest());
  return survey;
}

}  // namespace gazemap
