#include "core/collection/importer.h"

#include "core/collection/participant_writer.h"
#include "core/face/blink.h"

#include "core/imaging/image_codec.h"

namespace gazemap {
namespace {

std::optional<SeenFace> find_face(FaceTracker& faces, const ForeignFrame& frame) {
  const cv::Mat3b bgr = read_image(frame.image);
  const auto face =
      faces.find(bgr, frame.camera.value_or(Camera::for_image(bgr.size(), frame.look.rig.camera_fov_deg)));
  if (!face || eyes_shut(face->opening_mm)) return std::nullopt;
  cv::Vec3d eyes_mm = face->eyes_in_camera_mm();
  if (frame.distance_mm) eyes_mm *= *frame.distance_mm / cv::norm(eyes_mm);
  if (!is_possible(face->image.camera, face->image.corners_px) || eyes_mm[2] < frame.look.target_in_camera_mm[2] + 10)
    return std::nullopt;
  return SeenFace{face->image, face->head, face->opening_mm, eyes_mm, 0, std::filesystem::absolute(frame.image)};
}

}  // namespace

Importer::Importer(Path dataset) : dataset_(std::move(dataset)) {
  for (int thread = 0; thread < cv::getNumThreads(); ++thread) trackers_.emplace_back(Device::kCpu);
}

ImportResult Importer::add(const std::string& id, const std::vector<ForeignFrame>& frames, const Progress& progress) {
  constexpr size_t kFramesPerTurn = 8;
  ParticipantWriter writer(dataset_, id, ParticipantWriter::Mode::kBulk);
  const size_t threads = trackers_.size();
  ImportResult result;
  for (size_t first = 0; first < frames.size(); first += threads * kFramesPerTurn) {
    std::vector<std::optional<SeenFace>> faces(std::min(threads * kFramesPerTurn, frames.size() - first));
    parallel_for(static_cast<int>(threads), [&](int thread) {
      for (size_t i = thread; i < faces.size(); i += threads)
        faces[i] = find_face(trackers_[thread], frames[first + i]);
    });
    for (size_t i = 0; i < faces.size(); ++i) {
      if (const auto& face = faces[i]) {
        writer.add(frames[first + i].look, {&*face, 1});
        ++result.imported;
      } else {
        result.skipped.push_back(frames[first + i].image);
      }
    }
    if (progress) progress(static_cast<int>(first + faces.size()), static_cast<int>(frames.size()));
  }
  writer.finish();
  return result;
}

}  // namespace gazemap
