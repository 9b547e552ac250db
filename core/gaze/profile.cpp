#include "core/gaze/profile.h"

#include "core/base/document.h"
#include "core/base/error.h"
#include "core/geometry/rig_json.h"

namespace gazemap {
namespace {

constexpr DocumentFormat kFormat{.name = "profile", .version = 1};

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Camera, focal_px, centre_px)

void Profile::save(const Path& file) const {
  Json json = rig_to_json(rig);
  json["looks"] = Json::array();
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
    profile.rig = rig_from_json(json);
    bool whole = json.at("looks").size() <= kMaxLooks;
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
