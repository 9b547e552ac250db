#include "core/recording/exports.h"

#include <zlib.h>

#include <QRegularExpression>
#include <format>

#include "core/base/error.h"
#include "core/base/statistics.h"
#include "core/dataset/table.h"

namespace gazemap {
namespace {

const char* event_name(const GazeEvent& event) { return event.kind == GazeEvent::Kind::kBlink ? "blink" : "fixation"; }

void write_json(const Path& file, const Json& json) { write_file(file, json.dump(2) + "\n"); }

void write_gzip(const Path& file, const std::string& text) {
  gzFile output = gzopen(file.string().c_str(), "wb");
  const bool written = output != nullptr && gzfwrite(text.data(), 1, text.size(), output) == text.size();
  if (gzclose(output) != Z_OK || !written) throw Error(std::format("cannot write {}", file.string()));
}

double median_of(const Recording& recording, const std::function<double(size_t)>& measure, double otherwise) {
  std::vector<double> values;
  for (size_t i = 0; i < recording.samples.size(); ++i) {
    if (measure(i) > 0) values.push_back(measure(i));
  }
  return values.empty() ? otherwise : median(values);
}

/// BIDS wants regular sampling, so each tick takes the nearest sample, or n/a if none is near.
void write_physio(const Recording& recording, const std::string& stem) {
  const double rate_hz = std::min(
      1000.0, std::round(1 / median_of(recording, [&](size_t i) { return recording.duration_s(i); }, 1 / 30.0)));
  std::string table;
  for (int tick = 0; tick <= cvRound(recording.samples.back().point.time_s * rate_hz); ++tick) {
    const double time_s = tick / rate_hz;
    const RecordedSample* sample = &recording.samples[recording.sample_at(time_s)];
    if (sample != &recording.samples.back() && sample[1].point.time_s - time_s < time_s - sample->point.time_s)
      ++sample;
    const bool valid = sample->point.status == Status::kOk && std::abs(sample->point.time_s - time_s) * rate_hz < 0.9;
    table += std::format("{:.3f}\t", 1000 * time_s);
    table += valid
                 ? std::format("{:.1f}\t{:.1f}\t{:.3f}\n", sample->point.px.x, sample->point.px.y, sample->p_on_screen)
                 : "n/a\tn/a\tn/a\n";
  }
  write_gzip(stem + "_physio.tsv.gz", table);
  const auto column = [](const char* description, const char* units) {
    return Json{{"Description", description}, {"Units", units}};
  };
  write_json(stem + "_physio.json",
             {{"SamplingFrequency", rate_hz},
              {"StartTime", 0},
              {"Columns", {"timestamp", "x_coordinate", "y_coordinate", "p_on_screen"}},
              {"PhysioType", "eyetrack"},
              {"RecordedEye", "cyclopean"},
              {"SampleCoordinateSystem", "gaze-on-screen"},
              {"Manufacturer", "gazemap"},
              {"EyeTrackingMethod", "appearance-based, from a webcam"},
              {"timestamp", column("Time from the start of the recording", "ms")},
              {"x_coordinate", column("Gaze, from the screen's left edge", "pixel")},
              {"y_coordinate", column("Gaze, from the screen's top edge", "pixel")},
              {"p_on_screen", {{"Description", "The probability that the gaze is on the screen"}}}});
}

void write_physio_events(const Recording& recording, const std::string& stem) {
  std::string table;
  for (const GazeEvent& event : recording.events()) {
    table += std::format("{:.3f}\t{:.3f}\t{}\n", 1000 * event.start_s, event.end_s - event.start_s, event_name(event));
  }
  if (table.empty()) return;
  write_gzip(stem + "_physioevents.tsv.gz", table);
  write_json(stem + "_physioevents.json", {{"Columns", {"onset", "duration", "trial_type"}},
                                           {"Description", "Fixations (within 2 degrees for 0.1 s) and blinks"},
                                           {"OnsetSource", "timestamp"}});
}

void write_stimulus_events(const Recording& recording, const std::string& stem) {
  const auto& samples = recording.samples;
  std::string table = "onset\tduration\ttrial_type\n";
  for (size_t first = 0, last = 0; last < samples.size(); ++last) {
    if (last + 1 < samples.size() && samples[last + 1].stimulus == samples[first].stimulus) continue;
    const double onset_s = samples[first].point.time_s;
    table +=
        std::format("{:.3f}\t{:.3f}\t{}\n", onset_s, samples[last].point.time_s + recording.duration_s(last) - onset_s,
                    samples[first].stimulus < 0 ? "n/a" : csv_cell(recording.stimulus_name(samples[first]), '\t'));
    first = last + 1;
  }
  write_file(stem + "_events.tsv", table);
  const Rig& rig = recording.rig;
  const double distance_mm = median_of(recording, [&](size_t i) { return samples[i].point.distance_mm; }, 0);
  write_json(stem + "_events.json", {{"trial_type", {{"Description", "The image that was shown"}}},
                                     {"StimulusPresentation",
                                      {{"ScreenDistance", distance_mm > 0 ? Json(distance_mm / 1000) : Json("n/a")},
                                       {"ScreenSize", {rig.screen_mm.width / 1000, rig.screen_mm.height / 1000}},
                                       {"ScreenResolution", {rig.screen_px.width, rig.screen_px.height}},
                                       {"ScreenOrigin", Json::array({"top", "left"})}}}});
}

}  // namespace

std::string samples_csv(const std::vector<Recording>& recordings) {
  std::string table = "recording,time_s,status,x_px,y_px,p_on_screen,distance_mm,stimulus\n";
  for (const Recording& recording : recordings) {
    const std::string name = csv_cell(recording.name());
    for (const RecordedSample& sample : recording.samples) {
      const GazePoint& point = sample.point;
      table += std::format("{},{:.6f},{},{},{},{}\n", name, point.time_s, status_name(point.status),
                           point.status == Status::kOk
                               ? std::format("{:.1f},{:.1f},{:.3f}", point.px.x, point.px.y, sample.p_on_screen)
                               : ",,",
                           point.status == Status::kNoFace ? "" : std::format("{:.0f}", point.distance_mm),
                           csv_cell(recording.stimulus_name(sample)));
    }
  }
  return table;
}

std::string events_csv(const std::vector<Recording>& recordings) {
  std::string table = "recording,event,start_s,duration_s,x_px,y_px,stimulus\n";
  for (const Recording& recording : recordings) {
    for (const GazeEvent& event : recording.events()) {
      table += std::format(
          "{},{},{:.3f},{:.3f},{},{}\n", csv_cell(recording.name()), event_name(event), event.start_s,
          event.end_s - event.start_s,
          event.kind == GazeEvent::Kind::kBlink ? "," : std::format("{:.1f},{:.1f}", event.px.x, event.px.y),
          csv_cell(recording.stimulus_at(event.start_s)));
    }
  }
  return table;
}

void write_bids(const std::vector<Recording>& recordings, const BidsLabels& labels, const Path& folder) {
  std::vector<std::string> subjects = labels.subjects;
  while (labels.subjects.empty() && subjects.size() < recordings.size())
    subjects.push_back(std::format("{:02}", subjects.size() + 1));
  if (subjects.size() != recordings.size()) throw Error("give one subject for each recording");
  const auto require_label = [](const std::string& label) {
    if (!QRegularExpression(R"(\A[A-Za-z0-9]+\z)").match(QString::fromStdString(label)).hasMatch()) {
      throw Error(std::format("\"{}\" is not a BIDS label: use only letters and digits", label));
    }
  };
  require_label(labels.task);
  std::ranges::for_each(subjects, require_label);

  create_empty_folder(folder);
  write_json(folder / "dataset_description.json", {{"Name", labels.task},
                                                   {"BIDSVersion", "1.11.0"},
                                                   {"DatasetType", "raw"},
                                                   {"GeneratedBy", {{{"Name", "gazemap"}}}}});
  write_file(folder / "README",
             "Webcam eye tracking, exported by gazemap.\n\nGaze is in screen pixels from the top-left corner. Samples "
             "were moved to a regular\n"
             "clock by taking the nearest one; n/a marks blinks, a lost face and dropped frames.\n");
  write_json(folder / std::format("task-{}_events.json", labels.task), {{"TaskName", labels.task}});
  std::map<std::string, int> runs;
  for (size_t i = 0; i < recordings.size(); ++i) {
    const Path place = folder / ("sub-" + subjects[i]) / "beh";
    std::filesystem::create_directories(place);
    const std::string stem =
        (place / std::format("sub-{}_task-{}_run-{}", subjects[i], labels.task, ++runs[subjects[i]])).string();
    write_stimulus_events(recordings[i], stem);
    write_physio(recordings[i], stem + "_recording-eye1");
    write_physio_events(recordings[i], stem + "_recording-eye1");
  }
}

}  // namespace gazemap
