#include "core/evaluation/summary.h"

#include "core/base/statistics.h"

namespace gazemap {
namespace {

/// A row of figures for each value that `key` takes, in its order.
Json errors_by(const std::vector<Trial>& trials, const char* key_name, const auto& key) {
  std::map<std::decay_t<decltype(key(*trials[0].sample))>, std::vector<double>> groups;
  for (const Trial& trial : trials) groups[key(*trial.sample)].push_back(trial.error_deg);
  Json rows = Json::array();
  for (const auto& [name, errors_deg] : groups) {
    rows.push_back({{key_name, name},
                    {"samples", errors_deg.size()},
                    {"mean_deg", mean(errors_deg)},
                    {"median_deg", median(errors_deg)},
                    {"p95_deg", quantile(errors_deg, 0.95)}});
  }
  return rows;
}

std::vector<double> column(const Json& rows, const char* name) {
  std::vector<double> values;
  for (const Json& row : rows) values.push_back(row.at(name));
  return values;
}

Json regions_of(const std::vector<Trial>& trials) {
  Json rows = Json::array();
  for (size_t level = 0; level < kShares.size(); ++level) {
    std::vector<double> hits;
    std::vector<double> areas_cm2;
    for (const Trial& trial : trials) {
      if (trial.share_needed > 1) continue;
      hits.push_back(trial.share_needed <= kShares.at(level) ? 1 : 0);
      areas_cm2.push_back(trial.areas_cm2.at(level));
    }
    if (hits.empty()) break;
    rows.push_back({{"nominal", kShares.at(level)}, {"coverage", mean(hits)}, {"area_cm2", mean(areas_cm2)}});
  }
  return rows;
}

Json scatter_of(const std::vector<Trial>& trials) {
  constexpr size_t kMostPoints = 1500;
  Json points = Json::array();
  for (size_t i = 0; i < trials.size(); i += (trials.size() + kMostPoints - 1) / kMostPoints) {
    points.push_back({std::round(100.0 * trials[i].miss_deg.x) / 100, std::round(100.0 * trials[i].miss_deg.y) / 100});
  }
  return points;
}

}  // namespace

Json summarise(const std::vector<Trial>& trials) {
  Json json{
      {"samples", trials.size()},
      {"participants", errors_by(trials, "id", [](const DatasetSample& sample) { return sample.person; })},
      {"by_distance",
       errors_by(trials, "distance_cm",
                 [](const DatasetSample& sample) { return 10 * std::lround(sample.eyes_in_camera_mm[2] / 100); })},
      {"by_asked_distance",
       errors_by(trials, "distance_cm", [](const DatasetSample& sample) { return sample.look.asked_distance_cm; })},
      {"by_head_condition",
       errors_by(trials, "head", [](const DatasetSample& sample) { return sample.look.head_condition; })},
      {"regions", regions_of(trials)},
      {"scatter_deg", scatter_of(trials)}};
  for (const char* figure : {"mean_deg", "median_deg", "p95_deg"})
    json[figure] = mean(column(json["participants"], figure));
  return json;
}

Json compare(const Json& summaries) {
  Json tests = Json::array();
  const Json& first = summaries.at(0);
  for (size_t i = 1; i < summaries.size() && first["participants"].size() > 1; ++i) {
    const TTest test =
        paired_t_test(column(first["participants"], "mean_deg"), column(summaries[i]["participants"], "mean_deg"));
    tests.push_back({{"lower", first["name"]},
                     {"higher", summaries[i]["name"]},
                     {"t", test.t},
                     {"degrees_of_freedom", test.degrees_of_freedom},
                     {"p", test.p}});
  }
  return tests;
}

}  // namespace gazemap
