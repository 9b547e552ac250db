#include "core/gaze/advice.h"

#include "core/examples/input.h"
#include "core/nets/architectures.h"

namespace gazemap {
namespace {

double brightness(const cv::Mat3b& bgr) {
  const cv::Scalar mean = cv::mean(bgr);
  return std::max({mean[0], mean[1], mean[2]});
}

}  // namespace

std::string_view advice_for(const GazeSample& sample) {
  constexpr double kDarkLevel = 45;
  constexpr std::string_view kTooDark = "Too dark: add light in front of you.";
  if (!sample.face)
    return brightness(sample.frame.bgr) < kDarkLevel ? kTooDark : "Face the camera, with both eyes in view.";
  const Face& face = *sample.face;
  if (brightness(make_crop(face.image, crop_spec(kEyeStrip))) < kDarkLevel) return kTooDark;
  if (eye_gap(face.image.corners_px) < 42) return "Move closer: the eyes are small in the picture.";
  if (cv::norm(face.eyes_in_camera_mm()) < 280) return "Move back a little.";
  if (cv::norm(face.head) > 0.5) return "Turn your head towards the screen.";
  return "";
}

}  // namespace gazemap
