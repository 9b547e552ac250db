#include "core/output/sample_text.h"

#include <nlohmann/json.hpp>

#include "core/dataset/table.h"

namespace gazemap {
namespace {

using Row = nlohmann::ordered_json;

double rounded(double value, double steps_per_unit) { return std::round(value * steps_per_unit) / steps_per_unit; }

/// What both formats share.
Row scalars_of(const GazeSample& sample) {
  Row row{{"frame", sample.frame.index},
          {"time_s", rounded(sample.frame.time_s, 1e6)},
          {"status", status_name(sample.status())}};
  const GazeEstimate* gaze = sample.gaze ? &*sample.gaze : nullptr;
  row["x_px"] = gaze != nullptr ? Row(rounded(gaze->map.point_px.x, 10)) : Row();
  row["y_px"] = gaze != nullptr ? Row(rounded(gaze->map.point_px.y, 10)) : Row();
  row["p_on_screen"] = gaze != nullptr ? Row(rounded(gaze->p_on_screen, 1000)) : Row();
  row["area_75_px2"] = gaze != nullptr ? Row(std::lround(gaze->region_75.area_px2())) : Row();
  row["area_95_px2"] = gaze != nullptr ? Row(std::lround(gaze->region_95.area_px2())) : Row();
  row["distance_mm"] = sample.face ? Row(std::lround(cv::norm(sample.face->eyes_in_camera_mm()))) : Row();
  row["eye_opening_mm"] = sample.face ? Row(rounded(sample.face->opening_mm, 10)) : Row();
  row["image"] = sample.frame.image.empty() ? Row() : Row(sample.frame.image);
  return row;
}

Row points_of(const auto& points) {
  Row list = Row::array();
  for (const auto& point : points) list.push_back({rounded(point.x, 10), rounded(point.y, 10)});
  return list;
}

Row rings_of(const Region& region) {
  Row list = Row::array();
  for (const auto& ring : region.rings) list.push_back(points_of(ring));
  return list;
}

std::string cell_of(const Row& value) {
  if (value.is_string()) return csv_cell(value.get<std::string>());
  return value.is_null() ? "" : value.dump();
}

}  // namespace

std::string header_line(RowFormat format) {
  if (format == RowFormat::kJsonLines) return "";
  std::string line;
  const Row row = scalars_of({});
  for (const auto& [name, value] : row.items()) line += name + ",";
  line.back() = '\n';
  return line;
}

std::string sample_line(const GazeSample& sample, RowFormat format) {
  Row row = scalars_of(sample);
  if (format == RowFormat::kCsv) {
    std::string line;
    for (const Row& value : row) line += cell_of(value) + ",";
    line.back() = '\n';
    return line;
  }
  row["eye_corners_px"] = sample.face ? points_of(sample.face->image.corners_px) : Row::array();
  row["region_75"] = rings_of(sample.gaze ? sample.gaze->region_75 : Region());
  row["region_95"] = rings_of(sample.gaze ? sample.gaze->region_95 : Region());
  return row.dump(-1, ' ', false, Row::error_handler_t::replace) + "\n";
}

}  // namespace gazemap
