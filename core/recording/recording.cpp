#include "core/recording/recording.h"

#include <QFile>
#include <format>

#include "core/base/error.h"
#include "core/dataset/table.h"
#include "core/geometry/rig_json.h"
#include "core/imaging/image_codec.h"

namespace gazemap {
namespace {

constexpr double kLongestSampleS = 0.25;
constexpr double kLongestRecordingS = 7 * 24 * 3600;

cv::Mat read_picture(const Path& file, ByteRange range) {
  constexpr std::int64_t kMaxBytes = 64 << 20;
  QFile input(file);
  // After a power cut, the last rows may point past the file's end.
  if (range.size <= 0 || range.size > kMaxBytes || !input.open(QIODevice::ReadOnly | QIODevice::Unbuffered) ||
      !input.seek(range.offset))
    return {};
  const QByteArray bytes = input.read(range.size);
  if (bytes.size() != range.size) return {};
  try {
    return decode_image(Bytes(bytes.begin(), bytes.end()));
  } catch (const Error& error) {
    throw Error(std::format("{}: {}", file.string(), error.what()));
  }
}

RecordedSample parse_sample(const TableRow& row) {
  const auto number = [&](size_t column) { return row.text(column).empty() ? 0 : row.number(column); };
  const auto range = [&](size_t column) {
    return ByteRange{std::llround(std::clamp(number(column), 0.0, 1e15)),
                     std::llround(std::clamp(number(column + 1), 0.0, 1e15))};
  };
  const auto* status = std::ranges::find(kStatusNames, row.text(1));
  if (status == kStatusNames.end()) throw Error(std::format("\"{}\" is not a status", row.text(1)));
  return {
      .point = {row.number(0), static_cast<Status>(status - kStatusNames.begin()), {number(2), number(3)}, number(5)},
      .p_on_screen = number(4),
      .stimulus = row.text(6).empty() ? -1 : cv::saturate_cast<int>(row.number(6)),
      .map = range(7),
      .video = range(10),
      .map_peak = number(9)};
}

}  // namespace

Path recording_file::stimulus(int number, const Path& name) {
  return std::format("stimulus{}{}", number, name.extension().string());
}

Recording Recording::load(const Path& folder) {
  Recording recording{.folder = std::filesystem::weakly_canonical(folder / recording_file::kHeader).parent_path()};
  if (!std::filesystem::exists(folder / recording_file::kHeader)) {
    throw Error(
        std::format("{}: not a recording, which is a folder with a {}", folder.string(), recording_file::kHeader));
  }
  read_document(folder / recording_file::kHeader, recording_file::kFormat, [&](const Json& json) {
    recording.rig = rig_from_json(json);
    json.at("stimuli").get_to(recording.stimuli);
  });
  const auto add = [&](const TableRow& row) {
    const double last_s = recording.samples.empty() ? 0 : recording.samples.back().point.time_s;
    const RecordedSample& sample = recording.samples.emplace_back(parse_sample(row));
    if (sample.point.time_s < last_s) throw Error("time runs backwards");
    if (sample.point.time_s > kLongestRecordingS) throw Error("past the limit of seven days");
    if (sample.stimulus >= std::ssize(recording.stimuli)) throw Error("its stimulus is not in the recording");
  };
  read_table(folder / recording_file::kSamples, recording_file::kColumns, add, LastLine::kDropIfUnfinished);
  if (recording.samples.empty()) throw Error(std::format("{}: the recording has no samples", folder.string()));
  return recording;
}

double Recording::duration_s(size_t sample) const {
  if (samples.size() < 2) return 0;
  const size_t first = std::min(sample, samples.size() - 2);
  return std::min(kLongestSampleS, samples[first + 1].point.time_s - samples[first].point.time_s);
}

size_t Recording::sample_at(double time_s) const {
  const auto after = std::ranges::partition_point(
      samples, [&](const RecordedSample& sample) { return sample.point.time_s <= time_s; });
  return std::max<std::ptrdiff_t>(1, after - samples.begin()) - 1;
}

cv::Mat3b Recording::stimulus_image(const std::string& name) const {
  const Path file =
      folder / recording_file::stimulus(static_cast<int>(std::ranges::find(stimuli, name) - stimuli.begin()), name);
  return std::filesystem::exists(file) ? read_image(file) : cv::Mat3b();
}

cv::Mat3b Recording::video_frame(const RecordedSample& sample) const {
  const cv::Mat frame = read_picture(folder / recording_file::kVideo, sample.video);
  return frame.type() == CV_8UC3 ? frame : cv::Mat();
}

std::optional<ScreenMap> Recording::map(const RecordedSample& sample) const {
  const cv::Mat levels = read_picture(folder / recording_file::kMaps, sample.map);
  if (levels.empty()) return std::nullopt;
  if (levels.type() != CV_8U || levels.size() != ScreenMap::grid_size(rig.screen_px))
    throw Error(std::format("{}: a map is damaged", folder.string()));
  ScreenMap map{.screen_px = rig.screen_px, .point_px = sample.point.px};
  cv::multiply(levels, levels, map.density, sample.map_peak / (255 * 255), CV_32F);
  return map;
}

std::vector<GazeEvent> Recording::events() const {
  std::vector<GazeEvent> events;
  EventDetector detector(rig);
  for (size_t i = 0; i <= samples.size(); ++i) {
    // An event belongs to one stimulus.
    if (i == samples.size() || (i > 0 && samples[i].stimulus != samples[i - 1].stimulus)) {
      if (const auto last = detector.current()) events.push_back(*last);
      detector = EventDetector(rig);
    }
    if (i < samples.size()) std::ranges::copy(detector.add(samples[i].point), std::back_inserter(events));
  }
  return events;
}

}  // namespace gazemap
