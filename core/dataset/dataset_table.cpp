#include "core/dataset/dataset_table.h"

#include <QLockFile>
#include <format>
#include <set>

#include "core/base/error.h"
#include "core/dataset/table.h"

namespace gazemap {
namespace {

/// Where the face's crop lies in the frame. The table gives the camera and the landmarks for the frame.
struct Placement {
  cv::Point2d corner_px;
  double scale = 1;
  bool rendered = false;
};

/// Calls `field` with each column's name and value, in order. flag_clicks() counts on the first two.
void each_field(DatasetSample& sample, Placement& face, const auto& field) {
  Look& look = sample.look;
  field("excluded", look.excluded);
  field("click", look.click);
  field("participant", sample.person);
  field("session", look.session);
  field("recording", look.recording);
  field("head_condition", look.head_condition);
  field("asked_distance_cm", look.asked_distance_cm);
  field("unix_time_s", look.unix_time_s);
  field("elapsed_s", look.elapsed_s);
  field("frame_lag_s", sample.frame_lag_s);
  field("target_x_px", look.target_px.x);
  field("target_y_px", look.target_px.y);
  field("click_x_px", look.click_px.x);
  field("click_y_px", look.click_px.y);
  field("frame", sample.frame);
  field("face", sample.image);
  field("strip", sample.strip);
  field("face_left_px", face.corner_px.x);
  field("face_top_px", face.corner_px.y);
  field("face_scale", face.scale);
  constexpr std::array kCornerNames{"corner0_x_px", "corner0_y_px", "corner1_x_px", "corner1_y_px",
                                    "corner2_x_px", "corner2_y_px", "corner3_x_px", "corner3_y_px"};
  for (size_t i = 0; i < sample.corners_px.size(); ++i) {
    field(kCornerNames.at(2 * i), sample.corners_px.at(i).x);
    field(kCornerNames.at(2 * i + 1), sample.corners_px.at(i).y);
  }
  field("opening_mm", sample.opening_mm[0]);
  field("head_slope_x", sample.head.x);
  field("head_slope_y", sample.head.y);
  field("eyes_x_mm", sample.eyes_in_camera_mm[0]);
  field("eyes_y_mm", sample.eyes_in_camera_mm[1]);
  field("eyes_z_mm", sample.eyes_in_camera_mm[2]);
  field("target_x_mm", look.target_in_camera_mm[0]);
  field("target_y_mm", look.target_in_camera_mm[1]);
  field("target_z_mm", look.target_in_camera_mm[2]);
  field("focal_px", sample.frame_camera.focal_px);
  field("centre_x_px", sample.frame_camera.centre_px.x);
  field("centre_y_px", sample.frame_camera.centre_px.y);
  field("screen_width_px", look.rig.screen_px.width);
  field("screen_height_px", look.rig.screen_px.height);
  field("screen_width_mm", look.rig.screen_mm.width);
  field("screen_height_mm", look.rig.screen_mm.height);
  field("camera_x_mm", look.rig.camera_mm.x);
  field("camera_y_mm", look.rig.camera_mm.y);
  field("mirrored", look.rig.mirrored);
  field("rendered", face.rendered);
}

const std::vector<std::string>& columns() {
  static const auto names = [] {
    std::vector<std::string> list;
    DatasetSample sample;
    Placement face;
    each_field(sample, face, [&](const char* name, auto& /*value*/) { list.emplace_back(name); });
    return list;
  }();
  return names;
}

std::string cell_of(const std::string& text) { return csv_cell(text); }
std::string cell_of(int whole) { return std::to_string(whole); }
std::string cell_of(double number) { return std::format("{}", std::round(number * 1e4) / 1e4); }

void read_cell(const TableRow& row, size_t column, std::string& text) { text = row.text(column); }
void read_cell(const TableRow& row, size_t column, auto& number) {
  constexpr double kLargest = 1e11;
  const double value = row.number(column);
  if (std::abs(value) > (std::is_integral_v<std::remove_reference_t<decltype(number)>> ? 1e9 : kLargest)) {
    throw Error(std::format("{} is too large", columns()[column]));
  }
  number = static_cast<std::remove_reference_t<decltype(number)>>(value);
}

void check(const DatasetSample& sample) {
  if (!is_possible(sample.camera, sample.corners_px)) throw Error("its camera or eye corners are impossible");
  if (!sample.look.rig.is_possible()) throw Error("its screen is impossible");
  if (sample.eyes_in_camera_mm[2] < sample.look.target_in_camera_mm[2] + 1)
    throw Error("its eyes are behind the screen");
}

}  // namespace

std::shared_ptr<QLockFile> lock_participant(const Path& dataset, const std::string& id) {
  auto lock = std::make_shared<QLockFile>(QString::fromStdU16String((dataset / ("." + id + ".lock")).u16string()));
  lock->setStaleLockTime(0);  // A lock goes stale only with its process.
  if (lock->tryLock()) return lock;
  throw Error(lock->error() == QLockFile::LockFailedError
                  ? std::format("another window or command is changing participant {}", id)
                  : std::format("cannot write into {}: it is read-only, or the disk is full", dataset.string()));
}

const std::string& table_header() {
  static const std::string header = [] {
    std::string text;
    for (const std::string& name : columns()) text += name + ',';
    text.back() = '\n';
    return text;
  }();
  return header;
}

std::string table_row(const DatasetSample& sample) {
  DatasetSample in_frame = sample;
  const cv::Matx33d frame_from_face = sample.frame_camera.matrix() * sample.camera.matrix().inv();
  for (cv::Point2d& corner : in_frame.corners_px) corner = transformed(frame_from_face, corner);
  const cv::Point2d half(0.5, 0.5);
  Placement face{transformed(frame_from_face, -half) + half, 1 / frame_from_face(0, 0), !sample.real};
  std::string row;
  each_field(in_frame, face, [&](const char* /*name*/, auto& value) { row += cell_of(value) + ','; });
  row.back() = '\n';
  return row;
}

std::vector<DatasetSample> read_samples(const Path& table, const std::string& id) {
  std::vector<DatasetSample> samples;
  const auto read_row = [&](const TableRow& row) {
    DatasetSample& sample = samples.emplace_back();
    Placement face;
    size_t column = 0;
    each_field(sample, face, [&](const char* /*name*/, auto& value) { read_cell(row, column++, value); });
    sample.person = id;  // A spreadsheet may have turned 007 into 7.
    sample.real = !face.rendered;
    sample.camera = sample.frame_camera.cropped(face.corner_px, face.scale);
    for (cv::Point2d& corner : sample.corners_px) corner = cropped(corner, face.corner_px, face.scale);
    sample.opening_mm[1] = sample.opening_mm[0];
    check(sample);
    sample.gaze = slope_of(sample.look.target_in_camera_mm - sample.eyes_in_camera_mm);
  };
  read_table(table, columns(), read_row, LastLine::kDropIfCut);
  samples.shrink_to_fit();
  return samples;
}

std::string text_to_extend(const Path& table) {
  std::string text = read_file(table);
  if (!text.starts_with(table_header())) {
    throw Error(
        std::format("{}: another program has saved it with other columns, separators or line ends, so gazemap "
                    "can read it but not change it",
                    table.string()));
  }
  const size_t last_line = text.rfind('\n') + 1;
  const std::string_view tail = std::string_view(text).substr(last_line);
  const bool whole = std::ranges::count(tail, ',') + 1 == std::ssize(columns()) && !tail.ends_with(',');
  return whole ? text + '\n' : text.substr(0, last_line);
}

void flag_clicks(const Path& dataset, Participant& participant, const std::vector<int>& clicks, bool excluded) {
  const std::set<int> chosen(clicks.begin(), clicks.end());
  const Path table = table_of(dataset, participant.id);
  // The text is read afresh, so rows that were added since the participant was loaded stay.
  std::string text = text_to_extend(table);
  for (size_t line = text.find('\n') + 1; line + 2 < text.size(); line = text.find('\n', line) + 1) {
    const auto click = static_cast<int>(std::strtol(&text[line + 2], nullptr, 10));
    if (text[line + 1] == ',' && chosen.contains(click)) text[line] = excluded ? '1' : '0';
  }
  write_file(table, text);
  for (DatasetSample& sample : participant.samples) {
    if (chosen.contains(sample.look.click)) sample.look.excluded = excluded;
  }
}

}  // namespace gazemap
