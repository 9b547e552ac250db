#include "core/collection/corpora.h"

#include <matio.h>

#include <QRegularExpression>
#include <format>
#include <set>
#include <sstream>

#include "core/base/document.h"
#include "core/base/error.h"
#include "core/dataset/targets.h"

namespace gazemap {
namespace {

namespace fs = std::filesystem;

/// Corpora give the target both on the screen and from the camera, which places the camera.
Look look_at(Rig rig, cv::Point2d target_px, const cv::Vec3d& target_in_camera_mm) {
  rig.camera_mm =
      rig.to_mm(target_px) + cv::Point2d(target_in_camera_mm[0] - rig.screen_mm.width / 2, -target_in_camera_mm[1]);
  if (!rig.is_possible()) throw Error("its screen is impossible");
  return {.target_px = target_px, .click_px = target_px, .target_in_camera_mm = target_in_camera_mm, .rig = rig};
}

/// In MATLAB's order, column by column.
std::vector<double> read_matrix(const Path& file, const char* name, size_t count) {
  require_file(file);
  const std::unique_ptr<mat_t, decltype(&Mat_Close)> mat(Mat_Open(file.string().c_str(), MAT_ACC_RDONLY), Mat_Close);
  const std::unique_ptr<matvar_t, decltype(&Mat_VarFree)> variable(mat ? Mat_VarRead(mat.get(), name) : nullptr,
                                                                   Mat_VarFree);
  static const std::map<int, int> depths{{MAT_C_DOUBLE, CV_64F}, {MAT_C_SINGLE, CV_32F}, {MAT_C_INT32, CV_32S},
                                         {MAT_C_INT16, CV_16S},  {MAT_C_UINT16, CV_16U}, {MAT_C_UINT8, CV_8U}};
  if (!variable || variable->data == nullptr || variable->isComplex != 0 || !depths.contains(variable->class_type) ||
      variable->nbytes != count * Mat_SizeOfClass(variable->class_type)) {
    throw Error(std::format("{}: has no {} of {} numbers", file.string(), name, count));
  }
  std::vector<double> values;
  cv::Mat(1, static_cast<int>(count), depths.at(variable->class_type), variable->data).convertTo(values, CV_64F);
  return values;
}

Path mpii_table(const Path& person) { return person / (person.filename().string() + ".txt"); }

std::vector<ForeignFrame> mpii_frames(const Path& person) {
  const auto screen = [&](const char* name) { return read_matrix(person / "Calibration/screenSize.mat", name, 1)[0]; };
  const Rig rig{.screen_px = {cvRound(screen("width_pixel")), cvRound(screen("height_pixel"))},
                .screen_mm = {screen("width_mm"), screen("height_mm")}};
  const std::vector<double> matrix = read_matrix(person / "Calibration/Camera.mat", "cameraMatrix", 9);
  const Camera camera{.focal_px = (matrix[0] + matrix[4]) / 2, .centre_px = {matrix[6], matrix[7]}};

  if (!(camera.focal_px > 1)) throw Error(std::format("{}: its camera is impossible", person.string()));

  std::vector<ForeignFrame> frames;
  std::map<Path, int> days;
  std::istringstream lines(read_file(mpii_table(person)));
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    std::istringstream cells(line);
    cells.imbue(std::locale::classic());
    std::string image;
    if (!(cells >> image)) continue;
    std::array<double, 26> values{};
    for (double& value : values) cells >> value;
    try {
      if (!cells) throw Error("it should have an image and 26 numbers");
      require_file(person / image);
      ForeignFrame& frame =
          frames.emplace_back(person / image, look_at(rig, {values[0], values[1]}, cv::Vec3d(&values[23])), camera,
                              cv::norm(cv::Vec3d(&values[20])));
      frame.look.session = days.try_emplace(Path(image).parent_path(), days.size() + 1).first->second;
    } catch (const Error& error) {
      throw Error(std::format("{}, line {}: {}", mpii_table(person).string(), number, error.what()));
    }
  }
  return frames;
}

std::vector<ForeignFrame> gaze_capture_frames(const Path& person, std::optional<double> fov_deg) {
  constexpr double kPhonePointMm = 25.4 / 163;
  std::vector<ForeignFrame> frames;
  try {
    const Json names = parse_json(read_file(person / "frames.json"));
    const Json dots = parse_json(read_file(person / "dotInfo.json"));
    const Json screens = parse_json(read_file(person / "screen.json"));
    const auto pair = [](const Json& table, const char* x, const char* y, size_t row) {
      return cv::Point2d(table.at(x).at(row).get<double>(), table.at(y).at(row).get<double>());
    };
    // Two dots that were shown with the device held the same way give the size of a point.
    double point_mm = kPhonePointMm;
    for (size_t i = 1; i < names.size(); ++i) {
      const double points = cv::norm(pair(dots, "XPts", "YPts", i) - pair(dots, "XPts", "YPts", i - 1));
      if (points < 50 || screens.at("Orientation").at(i) != screens.at("Orientation").at(i - 1)) continue;
      point_mm = 10 * cv::norm(pair(dots, "XCam", "YCam", i) - pair(dots, "XCam", "YCam", i - 1)) / points;
      break;
    }
    for (size_t i = 0; i < names.size(); ++i) {
      const cv::Size2d screen_px = pair(screens, "W", "H", i);
      const cv::Point2d dot_cm = pair(dots, "XCam", "YCam", i);  // To the user's right, and up.
      const Rig rig{.screen_px = screen_px, .screen_mm = screen_px * point_mm, .camera_fov_deg = fov_deg};
      frames.emplace_back(person / "frames" / names.at(i).get<std::string>(),
                          look_at(rig, pair(dots, "XPts", "YPts", i), {-10 * dot_cm.x, -10 * dot_cm.y, 0}));
      require_file(frames.back().image);
    }
  } catch (const std::exception& error) {
    throw Error(std::format("{}, frame {}: {}", person.string(), frames.size(), error.what()));
  }
  return frames;
}

/// The table's name or, if that says nothing, its folder's.
std::string id_from_name(const Path& table) {
  const Path name = table.stem() == "targets" ? fs::absolute(table).parent_path().filename() : table.stem();
  const QStringList words = QString::fromStdU16String(name.u16string())
                                .normalized(QString::NormalizationForm_C)
                                .split(QRegularExpression(R"([^\p{L}\p{N}]+)"), Qt::SkipEmptyParts);
  return words.join('-').left(40).toStdString();
}

std::vector<ForeignParticipant> table_participants(const Path& table, const Rig& rig, const std::string& id) {
  std::map<std::string, std::vector<ForeignFrame>> people;
  for (const auto& [image, target_px, named] : read_targets(table, rig.screen_px)) {
    const Look look{.target_px = target_px,
                    .click_px = target_px,
                    .target_in_camera_mm = rig.point_in_camera_mm(target_px),
                    .rig = rig};
    people[named.empty() ? id : named].emplace_back(image, look);
  }
  std::vector<ForeignParticipant> found;
  for (const auto& [name, frames] : people) found.push_back({name, [frames] { return frames; }});
  return found;
}

}  // namespace

std::vector<ForeignParticipant> find_participants(const Path& source, const Rig& rig, const std::string& id) {
  if (!fs::is_directory(source)) return table_participants(source, rig, id.empty() ? id_from_name(source) : id);
  std::set<Path> folders{fs::canonical(source)};
  for (const auto& entry : fs::directory_iterator(source)) {
    if (entry.is_directory()) folders.insert(entry.path());
  }
  std::vector<ForeignParticipant> found;
  for (const Path& person : folders) {
    const std::string name = person.filename().string();
    if (fs::exists(mpii_table(person)) && fs::exists(person / "Calibration")) {
      found.push_back({name, [person] { return mpii_frames(person); }});
    } else if (fs::exists(person / "dotInfo.json")) {
      found.push_back({name, [person, rig] { return gaze_capture_frames(person, rig.camera_fov_deg); }});
    }
  }
  if (found.empty()) {
    throw Error(std::format("{}: is not laid out as MPIIFaceGaze or GazeCapture; for other images, name their table",
                            source.string()));
  }
  return found;
}

}  // namespace gazemap
