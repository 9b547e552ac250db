#include "core/examples/input.h"

#include <opencv2/imgproc.hpp>

namespace gazemap {

CropSpec crop_spec(const InputView& view, bool mirrored) {
  return {.size_px = {view.size_px[0], view.size_px[1]},
          .eye_gap_px = view.eye_gap_px,
          .between_eyes_px = {view.between_eyes_px[0], view.between_eyes_px[1]},
          .flipped = view.flipped != mirrored};
}

void append_input(const NetInput& input, const FaceImage& face, bool mirrored, std::vector<float>& batch) {
  constexpr double kContrastFloor = 2;  // Grey levels; keeps a flat crop's noise from being blown up.
  for (const InputView& view : input.views) {
    cv::Mat crop = make_crop(face, crop_spec(view, mirrored));
    if (!input.colour) cv::cvtColor(crop, crop, cv::COLOR_BGR2GRAY);
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(crop, mean, deviation);
    const double scale = 1 / (kContrastFloor + cv::sum(deviation)[0] / crop.channels());
    std::vector<cv::Mat> planes;
    cv::split(crop, planes);
    for (int c = 0; c < crop.channels(); ++c) {
      batch.resize(batch.size() + crop.total());
      planes[c].convertTo(cv::Mat(crop.size(), CV_32F, &batch[batch.size() - crop.total()]), CV_32F, scale,
                          -mean[c] * scale);
    }
  }
}

}  // namespace gazemap
