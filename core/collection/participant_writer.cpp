#include "core/collection/participant_writer.h"

#include <format>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"

#include "core/examples/input.h"
#include "core/imaging/image_codec.h"
#include "core/nets/architectures.h"

namespace gazemap {
namespace {

namespace fs = std::filesystem;

constexpr int kJpegQuality = 95;

/// A thousand clicks share a folder.
std::string stem_of(int click, int number) { return std::format("{:03}/{:06}-{}", click / 1000, click, number); }

}  // namespace

ParticipantWriter::ParticipantWriter(const Path& dataset, const std::string& id, Mode mode)
    : dataset_(dataset), folder_(dataset / (mode == Mode::kBulk ? ".unfinished-" + id : id)), mode_(mode) {
  Dataset::create(dataset);
  lock_ = lock_participant(dataset, id);
  if (mode == Mode::kBulk) {
    if (fs::exists(dataset / id)) throw Error(std::format("{}: already has a participant {}", dataset.string(), id));
    fs::remove_all(folder_);
  }
  participant_ = load_participant(dataset, id);
  for (const DatasetSample& sample : participant_.samples) next_click_ = std::max(next_click_, sample.look.click + 1);
  fs::create_directories(folder_);
  if (mode == Mode::kBulk) return;
  const Path table = table_of(dataset, id);
  const std::string text = fs::exists(table) ? text_to_extend(table) : table_header();
  if (!fs::exists(table) || text.size() != fs::file_size(table)) write_file(table, text);
}

ParticipantWriter::~ParticipantWriter() {
  std::error_code ignored;
  if (mode_ == Mode::kBulk) fs::remove_all(folder_, ignored);
}

DatasetSample ParticipantWriter::store(const Look& look, const SeenFace& seen, int number,
                                       std::vector<Path>& written) const {
  const auto save = [&](const char* ending, const Bytes& bytes) {
    const std::string name = stem_of(look.click, number) + ending;
    fs::create_directories((folder_ / name).parent_path());
    write_new_file(folder_ / name, bytes, mode_ != Mode::kBulk);
    written.push_back(folder_ / name);
    return participant_.id + "/" + name;
  };
  const FaceImage face = seen.image.trimmed();
  cv::Mat strip;
  cv::cvtColor(make_crop(seen.image, crop_spec(kEyeStrip)), strip, cv::COLOR_BGR2GRAY);
  DatasetSample sample{{.image = save("-face.jpg", encode_jpeg(face.bgr, kJpegQuality)),
                        .person = participant_.id,
                        .real = seen.real,
                        .camera = face.camera,
                        .corners_px = face.corners_px,
                        .gaze = slope_of(look.target_in_camera_mm - seen.eyes_in_camera_mm),
                        .head = slope_of(face.view().view_from_camera.t() * direction_of(seen.head)),
                        .opening_mm = {seen.opening_mm, seen.opening_mm}},
                       look,
                       seen.lag_s,
                       seen.eyes_in_camera_mm,
                       save("-strip.png", encode_png(strip)),
                       seen.original.string(),
                       seen.image.camera};
  if (mode_ == Mode::kFrames) sample.frame = save("-frame.jpg", encode_jpeg(seen.image.bgr, kJpegQuality));
  return sample;
}

void ParticipantWriter::add(Look look, std::span<const SeenFace> frames) {
  // A kill may have left the pictures of a click that never reached the table.
  while (fs::exists(folder_ / (stem_of(next_click_, 0) + "-face.jpg"))) ++next_click_;
  look.click = next_click_;
  std::vector<DatasetSample> samples;
  std::vector<Path> written;
  try {
    std::string rows;
    for (int i = 0; i < std::ssize(frames); ++i) {
      const DatasetSample& sample = samples.emplace_back(store(look, frames[i], i, written));
      if (mode_ != Mode::kBulk) rows += table_row(sample);
    }
    const Path table = table_of(dataset_, participant_.id);
    if (mode_ != Mode::kBulk) {
      require_file(table);  // They may have been deleted meanwhile.
      append_to_file(table, rows);
    }
  } catch (...) {
    std::error_code ignored;
    for (const Path& file : written) fs::remove(file, ignored);
    throw;
  }
  participant_.samples.insert(participant_.samples.end(), samples.begin(), samples.end());
  ++next_click_;
}

void ParticipantWriter::finish() {
  if (participant_.samples.empty()) return;
  std::string text = table_header();
  for (const DatasetSample& sample : participant_.samples) text += table_row(sample);
  write_file(folder_ / "samples.csv", text);
  fs::rename(folder_, dataset_ / participant_.id);
}

}  // namespace gazemap
