#include "core/dataset/samples.h"

#include <format>

#include "core/base/error.h"
#include "core/dataset/table.h"
#include "core/imaging/image_codec.h"

namespace gazemap {
namespace {

constexpr int kVersion = 1;
constexpr size_t kFirstMeasure = 4;

const std::vector<std::string> kColumns{
    "version",      "image",        "person",       "held_out",     "focal_px",     "centre_x_px",  "centre_y_px",
    "corner0_x_px", "corner0_y_px", "corner1_x_px", "corner1_y_px", "corner2_x_px", "corner2_y_px", "corner3_x_px",
    "corner3_y_px", "gaze_slope_x", "gaze_slope_y", "head_slope_x", "head_slope_y", "opening0_mm",  "opening1_mm"};

/// The numeric columns, in order.
auto measures(auto& sample) {
  auto& corners = sample.corners_px;
  return std::array{&sample.camera.focal_px,
                    &sample.camera.centre_px.x,
                    &sample.camera.centre_px.y,
                    &corners[0].x,
                    &corners[0].y,
                    &corners[1].x,
                    &corners[1].y,
                    &corners[2].x,
                    &corners[2].y,
                    &corners[3].x,
                    &corners[3].y,
                    &sample.gaze.x,
                    &sample.gaze.y,
                    &sample.head.x,
                    &sample.head.y,
                    &sample.opening_mm[0],
                    &sample.opening_mm[1]};
}

}  // namespace

SampleSet SampleSet::load(const Path& folder) {
  SampleSet set{.folder = folder};
  read_table(folder / "samples.csv", kColumns, [&](const TableRow& row) {
    if (row.number(0) > kVersion) throw Error("these samples need a newer gazemap");
    Sample sample{.image = row.text(1), .person = row.text(2), .held_out = row.number(3) != 0};
    size_t column = kFirstMeasure;
    for (double* measure : measures(sample)) *measure = row.number(column++);
    if (!is_possible(sample.camera, sample.corners_px)) throw Error("its camera or eye corners are impossible");
    set.samples.push_back(std::move(sample));
  });
  return set;
}

void SampleSet::save() const {
  std::string text;
  for (const std::string& column : kColumns) text += (text.empty() ? "" : ",") + column;
  for (const Sample& sample : samples) {
    text += std::format("\n{},{},{},{:d}", kVersion, sample.image, sample.person, sample.held_out);
    for (const double* measure : measures(sample)) text += std::format(",{:.6g}", *measure);
  }
  write_file(folder / "samples.csv", text + "\n");
}

FaceImage Sample::face(const Path& folder) const {
  return {.bgr = read_image(folder / image), .camera = camera, .corners_px = corners_px};
}

}  // namespace gazemap
