#include "core/capture/camera_list.h"

#include <span>

#include "core/capture/source.h"

extern "C" {
#include <libavdevice/avdevice.h>
}

namespace gazemap {

std::vector<CameraName> list_cameras() {
  av_log_set_level(AV_LOG_QUIET);
  avdevice_register_all();
  std::vector<CameraName> cameras;
  for (const char* system : {"video4linux2", "dshow", "avfoundation"}) {
    AVDeviceInfoList* list = nullptr;
    if (avdevice_list_input_sources(nullptr, system, nullptr, &list) < 0) continue;
    for (const AVDeviceInfo* device : std::span(list->devices, list->nb_devices)) {
      if (device->nb_media_types > 0 && *device->media_types != AVMEDIA_TYPE_VIDEO) continue;
      // On Linux, a camera's name is its device's path.
      cameras.push_back(
          {is_camera(device->device_name) ? device->device_name : "camera:" + std::to_string(cameras.size()),
           device->device_description});
    }
    avdevice_free_list_devices(&list);
  }
  return cameras;
}

}  // namespace gazemap
