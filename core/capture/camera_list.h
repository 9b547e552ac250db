#pragma once

#include <string>
#include <vector>

namespace gazemap {

struct CameraName {
  std::string address;  ///< For open_source().
  std::string description;
};

/// The cameras that are connected now, where the system can list them.
std::vector<CameraName> list_cameras();

}  // namespace gazemap
