#include "core/synth/pack.h"

#include <numeric>
#include <opencv2/imgcodecs.hpp>

#include "core/base/document.h"
#include "core/base/error.h"
#include "core/imaging/json_types.h"

namespace gazemap::synth {
namespace {

constexpr DocumentFormat kFormat{.name = "face pack", .version = 1};
constexpr double kLengthStepMm = 0.04;
constexpr double kLengthZero = 32768 + 128;  // Mid-byte, so that small offsets leave the high byte alone.

Json vertices_to_json(const Vertices& vertices) { return Json::binary(encode_lengths(cv::Mat(vertices).t())); }
Vertices vertices_from_json(const Json& json) { return decode_lengths(json.get_binary()); }

void check(const FaceMesh& mesh) {
  const int count = static_cast<int>(mesh.neutral.size());
  const auto in_range = [&](const auto& indices) { return cv::checkRange(indices, true, nullptr, 0, count); };
  bool whole = in_range(mesh.skin) && in_range(mesh.sockets) &&
               mesh.visibility.size() == cv::Size(count, kLightDirections) &&
               mesh.eye_visibility.size() == cv::Size(2, kLightDirections);
  for (const Lids& lids : mesh.lids) {
    whole = whole && lids.upper.size() > 2 && lids.lower.size() > 2 && in_range(lids.upper) && in_range(lids.lower) &&
            in_range(cv::Vec2i(lids.inner_corner, lids.outer_corner));
  }
  for (const auto& [name, shape] : mesh.shapes) whole = whole && std::ssize(shape) == count;
  if (!whole) throw Error("the face pack's mesh is damaged");
}

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Lids, upper, lower, outer_corner, inner_corner)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BakedHead, name, person, photo_from_head, eye_centres_mm, iris_radius_mm, iris,
                                   sclera, lid, shape_png, face_jpeg, surround_jpeg, surround_alpha_png,
                                   surround_depth_png)

Bytes encode_lengths(const cv::Mat& lengths_mm) {
  cv::Mat steps;
  lengths_mm.convertTo(steps, CV_16U, 1 / kLengthStepMm, kLengthZero);
  return encode_png(steps);
}

cv::Mat decode_lengths(const Bytes& png) {
  cv::Mat lengths_mm;
  decode_image(png).convertTo(lengths_mm, CV_32F, kLengthStepMm, -kLengthZero * kLengthStepMm);
  return lengths_mm;
}

bool BakedHead::held_out() const {
  const auto hash =
      std::accumulate(person.begin(), person.end(), 0U, [](unsigned sum, char c) { return sum * 31 + c; });
  return hash % 13 == 0;
}

void FacePack::save(const Path& file) const {
  Json json{{"neutral", vertices_to_json(mesh.neutral)},
            {"skin", mesh.skin},
            {"sockets", mesh.sockets},
            {"lids", mesh.lids},
            {"visibility", encode_png(mesh.visibility)},
            {"eye_visibility", encode_png(mesh.eye_visibility)},
            {"heads", heads}};
  for (const auto& [name, shape] : mesh.shapes) json["shapes"][name] = vertices_to_json(shape);
  for (const cv::Mat3f& environment : environments) {
    Bytes bytes;
    cv::imencode(".hdr", environment, bytes);
    json["environments"].push_back(bytes);
  }
  write_document(file, kFormat, std::move(json));
}

FacePack FacePack::load(const Path& file) {
  FacePack pack;
  read_document(file, kFormat, [&](const Json& json) {
    pack.mesh = {.neutral = vertices_from_json(json.at("neutral")),
                 .skin = json.at("skin"),
                 .sockets = json.at("sockets"),
                 .lids = json.at("lids"),
                 .visibility = decode_image(json.at("visibility").get_binary()),
                 .eye_visibility = decode_image(json.at("eye_visibility").get_binary())};
    for (const auto& [name, shape] : json.at("shapes").items()) pack.mesh.shapes[name] = vertices_from_json(shape);
    check(pack.mesh);
    json.at("heads").get_to(pack.heads);
    for (const Json& bytes : json.at("environments")) pack.environments.emplace_back(decode_image(bytes.get_binary()));
    if (pack.heads.empty() || pack.environments.empty()) throw Error("the face pack is empty");
  });
  return pack;
}

}  // namespace gazemap::synth
