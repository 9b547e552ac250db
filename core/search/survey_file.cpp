#include "core/base/document.h"
#include "core/base/error.h"
#include "core/search/survey.h"

namespace gazemap {
namespace {

constexpr DocumentFormat kFormat{.name = "survey", .version = 1};
constexpr size_t kMaxPictures = 1024;

Json entry_for(const MeasuredSubnet& subnet) {
  return {{"code", subnet.choice.code()}, {"error_deg", subnet.error_deg}};
}

MeasuredSubnet subnet_in(const Json& entry) {
  const auto choice = SubnetChoice::from_code(entry.at("code"));
  if (!choice) throw Error("it names a network that LiteGaze does not have");
  return {*choice, entry.at("error_deg")};
}

}  // namespace

Survey Survey::load(const Path& file) {
  std::optional<Survey> loaded;
  read_document(file, kFormat, [&](const Json& json) {
    Survey& survey = loaded.emplace(Survey{.fingerprint = json.at("fingerprint"),
                                           .pictures = json.at("pictures"),
                                           .predictor = Predictor(Model::parse(json.at("predictor"))),
                                           .rank_correlation = json.at("rank_correlation"),
                                           .flops_rank_correlation = json.at("flops_rank_correlation")});
    if (survey.pictures.empty() || survey.pictures.size() > kMaxPictures)
      throw Error("it must hold 1 to 1024 pictures");
    for (const Json& entry : json.at("measured")) survey.measured.push_back(subnet_in(entry));
    for (const Json& entry : json.at("named")) {
      survey.named.push_back({entry.at("name"), subnet_in(entry), entry.at("random_search_error_deg")});
    }
  });
  return loaded.value();  // NOLINT(bugprone-unchecked-optional-access)
}

void Survey::save(const Path& file) const {
  Json json{{"fingerprint", fingerprint},
            {"pictures", pictures},
            {"predictor", predictor.model().as_json()},
            {"rank_correlation", rank_correlation},
            {"flops_rank_correlation", flops_rank_correlation}};
  for (const MeasuredSubnet& subnet : measured) json["measured"].push_back(entry_for(subnet));
  for (const auto& [name, found, random_search_error_deg] : named) {
    json["named"]
        .emplace_back(entry_for(found))
        .update({{"name", name}, {"random_search_error_deg", random_search_error_deg}});
  }
  write_document(file, kFormat, json);
}

}  // namespace gazemap
