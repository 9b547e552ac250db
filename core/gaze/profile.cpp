#include "core/gaze/profile.h"

#include "core/base/document.h"
#include "core/base/error.h"
#include "core/geometry/rig_json.h"
#include "core/imaging/image_codec.h"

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
      const ProfileLook& added = profile.looks.emplace_back(Face{.image = image, .head = look.at("head_slope")},
                                                            look.at("target_in_camera_mm"));
      whole = whole && is_possible(image.camera, image.corners_px) && eye_gap(image.corners_px) < 4 * bgr.cols &&
              cv::norm(added.face.head) < 100 && cv::norm(added.target_in_camera_mm) < 3 * Rig::kFarthestMm;
    }
    if (!whole) throw Error("the profile is damaged");
  });
  return profile;
}

}  // namespace gazemap
