#include "core/recording/recorder.h"

#include <cstring>
#include <format>

#include "core/base/error.h"
#include "core/geometry/rig_json.h"

namespace gazemap {

std::vector<Path> find_stimuli(const Path& image_or_folder) {
  if (std::filesystem::is_directory(image_or_folder)) return images_in(image_or_folder);
  read_image(image_or_folder);  // Fails now, not in the middle of a session.
  return {image_or_folder};
}

Recorder::Recorder(RecordingOptions options, const Rig& rig) : options_(std::move(options)), screen_px_(rig.screen_px) {
  create_empty_folder(options_.folder);
  Json header = rig_to_json(rig);
  header["started_utc"] =
      std::format("{:%FT%TZ}", std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now()));
  header["stimuli"] = Json::array();
  for (const Path& stimulus : options_.stimuli) header["stimuli"].push_back(stimulus.filename().string());
  write_document(options_.folder / recording_file::kHeader, recording_file::kFormat, header);
  samples_.open(options_.folder / recording_file::kSamples, std::ios::binary);
  maps_.open(options_.folder / recording_file::kMaps, std::ios::binary);
  if (options_.video) video_.open(options_.folder / recording_file::kVideo, std::ios::binary);
  for (const std::string& column : recording_file::kColumns)
    samples_ << column << (column == recording_file::kColumns.back() ? '\n' : ',');
  flush(samples_);
}

void Recorder::show_stimulus(int number) {
  const std::scoped_lock lock(mutex_);
  shown_before_ = std::exchange(showing_, number);
  changed_ = Clock::now();
}

int Recorder::stimulus_for(const Frame& frame) {
  const std::scoped_lock lock(mutex_);
  int number = frame.arrived < changed_ ? shown_before_ : showing_;
  if (options_.seconds_each > 0) number = cvFloor(time_s_ / options_.seconds_each + 1e-6);
  return number < std::ssize(options_.stimuli) ? number : -1;
}

void Recorder::flush(std::ofstream& file) const {
  if (!file.flush())
    throw Error(std::format("cannot write the recording {}: {}", options_.folder.string(), std::strerror(errno)));
}

std::string Recorder::append(std::ofstream& file, const Bytes& bytes) {
  const std::streamoff offset = file.tellp();
  file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  flush(file);
  return std::format("{},{}", offset, bytes.size());
}

void Recorder::take(const GazeSample& sample, Tracker& tracker) {
  if (tracker.personal().rig().screen_px != screen_px_) throw Error("the recording stopped, as the screen changed");
  add(sample);
}

void Recorder::add(const GazeSample& sample) {
  const Frame& frame = sample.frame;
  if (last_) {
    // A source's clock starts again when a file loops or a camera comes back.
    const bool same_run = frame.index > last_->index && frame.time_s >= last_->time_s;
    time_s_ +=
        same_run ? frame.time_s - last_->time_s : std::chrono::duration<double>(frame.arrived - last_->arrived).count();
  }
  last_ = {.index = frame.index, .time_s = frame.time_s, .arrived = frame.arrived};

  const int stimulus = stimulus_for(frame);
  if (stimulus >= 0 && std::exchange(copied_, stimulus) != stimulus) {
    const Path copy = options_.folder / recording_file::stimulus(stimulus, options_.stimuli[stimulus]);
    if (!std::filesystem::exists(copy)) write_file(copy, read_file(options_.stimuli[stimulus]));
  }
  std::string gaze = ",,";
  std::string map = ",,";
  if (sample.gaze) {
    const ScreenMap& screen = sample.gaze->map;
    const double peak = cv::norm(screen.density, cv::NORM_INF) + 1e-30;
    cv::Mat levels;
    cv::sqrt(screen.density / peak, levels);  // The root keeps the tails within 8 bits.
    levels.convertTo(levels, CV_8U, 255);
    gaze = std::format("{:.1f},{:.1f},{:.3f}", screen.point_px.x, screen.point_px.y, sample.gaze->p_on_screen);
    map = std::format("{},{:.5g}", append(maps_, encode_png(levels)), peak);
  }
  samples_ << std::format("{:.6f},{},{},{},{},{},{}\n", time_s_, status_name(sample.status()), gaze,
                          sample.face ? std::format("{:.0f}", GazePoint::of(sample).distance_mm) : "",
                          stimulus < 0 ? "" : std::to_string(stimulus), map,
                          options_.video ? append(video_, encode_jpeg(frame.bgr, 85)) : ",");
  flush(samples_);
}

}  // namespace gazemap
