#pragma once

#include "core/base/document.h"
#include "core/base/error.h"
#include "core/geometry/rig.h"
#include "core/imaging/json_types.h"

namespace gazemap {

inline Json rig_to_json(const Rig& rig) {
  Json json{{"screen_px", rig.screen_px},
            {"screen_mm", rig.screen_mm},
            {"camera_mm", rig.camera_mm},
            {"mirrored", rig.mirrored}};
  if (rig.camera_fov_deg) json["camera_fov_deg"] = *rig.camera_fov_deg;
  return json;
}

inline Rig rig_from_json(const Json& json) {
  Rig rig{.screen_px = json.at("screen_px"),
          .screen_mm = json.at("screen_mm"),
          .camera_mm = json.at("camera_mm"),
          .mirrored = json.at("mirrored")};
  if (json.contains("camera_fov_deg")) rig.camera_fov_deg = json.at("camera_fov_deg").get<double>();
  if (!rig.is_possible()) throw Error("its screen or camera is impossible");
  return rig;
}

}  // namespace gazemap
