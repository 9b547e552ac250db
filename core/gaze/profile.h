#pragma once

#include "core/face/face_tracker.h"
#include "core/geometry/rig.h"

namespace gazemap {

struct ProfileLook {
  Face face;  ///< Trimmed.
  cv::Vec3d target_in_camera_mm;
};

/// One person's calibration. It holds pictures of their face and no fitted numbers, so it serves every model.
struct Profile {
  static constexpr size_t kMaxLooks = 2000;

  Rig rig;
  std::vector<ProfileLook> looks;

  static Profile load(const Path& file);
  void save(const Path& file) const;
};

}  // namespace gazemap
