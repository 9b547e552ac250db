#include "core/collection/protocol.h"

#include <format>

#include "core/base/document.h"
#include "core/base/error.h"
#include "core/dataset/dataset.h"

namespace gazemap {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Protocol::Recording, head, distance_cm, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Protocol, sessions, different_days, whole_monitor, keep, recordings, frames_before,
                                   frames_after, hit_radius_px, distance_tolerance_cm, stillness_mm, consent,
                                   instructions)

namespace {

constexpr DocumentFormat kFormat{.name = "protocol", .version = 1};

Path default_file() { return data_file("resources/protocol.json"); }

void require_like(const Json& given, const Json& example) {
  if (!given.is_object()) throw Error(std::format("{} should be like {}", given.dump(), example.dump()));
  for (const auto& [name, value] : given.items()) {
    if (!example.contains(name)) throw Error(std::format("protocols have no field \"{}\"", name));
    if (std::string_view(value.type_name()) != example[name].type_name()) {
      throw Error(std::format("{} must be of the type {}", name, example[name].type_name()));
    }
  }
}

void require_range(const Json& fields, const char* name, double low, double high) {
  if (const double value = fields.value(name, 0.0); value < low || value > high) {
    throw Error(std::format("{} must be from {} to {}", name, low, high));
  }
}

Protocol checked(const Json& given) {
  Json json = Json::parse(read_file(default_file()));
  const Json example = json["recordings"][0];
  require_like(given, json);
  json.update(given);
  require_range(json, "sessions", 1, 1000);
  require_range(json, "frames_before", 1, 10);
  require_range(json, "frames_after", 0, 10);
  require_range(json, "hit_radius_px", 1, 500);
  require_range(json, "distance_tolerance_cm", 0.5, 100);
  require_range(json, "stillness_mm", 1, 1000);
  if (json["keep"] != "frames" && json["keep"] != "crops") throw Error(R"(keep must be "frames" or "crops")");
  if (json["recordings"].empty() || json["recordings"].size() > 1000) throw Error("it must have 1 to 1000 recordings");
  for (const Json& recording : json["recordings"]) {
    require_like(recording, example);
    require_range(recording, "seconds", 0.1, 3600);
    require_range(recording, "distance_cm", 0, 300);
    const std::string head = recording.value("head", "");
    if (head != "free" && head != "still") throw Error(R"(a recording's head must be "free" or "still")");
  }
  return json;
}

}  // namespace

Protocol Protocol::load(const Path& file) {
  Protocol protocol;
  read_document(file, kFormat, [&](const Json& json) { protocol = checked(json); });
  return protocol;
}

Protocol Protocol::of_dataset(const Path& dataset, const Path& wanted) {
  const Path source = wanted.empty() ? default_file() : wanted;
  const Json fields = load(source);
  const Path own = dataset / "protocol.json";
  Dataset::create(dataset);
  if (!std::filesystem::exists(own)) write_file(own, read_file(source));
  Protocol protocol = load(own);
  if (!wanted.empty() && Json(protocol) != fields) {
    throw Error(std::format("{}: the dataset already follows another protocol; edit this file, or start a new dataset",
                            own.string()));
  }
  return protocol;
}

}  // namespace gazemap
