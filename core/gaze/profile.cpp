#include "core/gaze/profile.h"

#include "core/base/document.h"
#include "core/base/error.h"
#include "core/base/json_types.h"

namespace gazemap {
namespace {

constexpr DocumentFormat kFormat{.name = "profile", .version = 1};

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Camera, focal_px, centre_px)

void Profile::save(const Path& file) const {
  Json json{{"screen_px", rig.screen_px},
            {"screen_mm", rig.screen_mm},
            {"camera_mm", rig.camera_mm},
            {"mirrored", rig.mirrored},
            {"looks", Json::array()}};
  if (rig.camera_fov_deg) json["camera_fov_deg"] = *rig.camera_fov_deg;
  for (const auto& [face, target] : looks) {
    json["looks"].push_back({{"png", encode_png(face.image.bgr)},
                             {"camera", face.image.camera},
                             {"corners_px", face.image.corners_px},
                             {"head_slope", face.head},
                             {"target_in_camera_mm", target}});
  }
  write_document(file, kFormat, std::move(json));
}

Profile Profile::load(const Path& file) {
  Profile profile;
  read_document(file, kFormat, [&](const Json& json) {
    Rig& rig = profile.rig = {.screen_px = json.at("screen_px"),
                              .screen_mm = json.at("screen_mm"),
                              .camera_mm = json.at("camera_mm"),
                              .mirrored = json.at("mirrored")};
    if (json.contains("camera_fov_deg")) rig.camera_fov_deg = json.at("camera_fov_deg").get<double>();
    bool whole = !rig.screen_px.empty() && !rig.screen_mm.empty() && rig.camera_fov_deg.value_or(60) > 1 &&
                 rig.camera_fov_deg.value_or(60) < 179 && json.at("looks").size() <= kMaxLooks;
    for (const Json& look : json.at("looks")) {
      const cv::Mat bgr = decode_image(look.at("png").get_binary());
      const FaceImage image{.bgr = bgr, .camera = look.at("camera"), .corners_px = look.at("corners_px")};
      whole = whole && image.camera.focal_px > 1 && eye_gap(image.corners_px) > 1 &&
              eye_gap(image.corners_px) < 4 * bgr.cols;
      profile.looks.push_back({.face = {.image = image, .head = look.at("head_slope")},
                               .target_in_camera_mm = look.at("target_in_camera_mm")});
    }
    if (!whole) throw Error("the profile is damaged");
  });
  return profile;
}

}  // namespace gazemap
