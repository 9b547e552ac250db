#include "core/synth/portraits.h"

#include <format>

#include "core/base/error.h"
#include "core/dataset/table.h"

namespace gazemap::synth {
namespace {

/// Faker publishes female/512/1.jpg, which the landmark table calls female_1.jpg.
std::string table_name(const Path& file) {
  std::string name = file.filename().string();
  if (file.parent_path().filename() != "512") return name;
  return file.parent_path().parent_path().filename().string() + "_" + name;
}

}  // namespace

std::vector<Portrait> find_portraits(const Path& folder, std::vector<int> landmarks) {
  if (!std::filesystem::is_directory(folder)) throw Error(std::format("{}: no such folder", folder.string()));
  std::map<std::string, Path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(
           folder, std::filesystem::directory_options::follow_directory_symlink)) {
    files[table_name(entry.path())] = entry.path();
  }
  for (const int pupil : kPupilLandmarks) {
    for (int i = 0; i < 5; ++i) landmarks.push_back(pupil + i);
  }
  std::vector<std::string> columns{"file", "person"};
  for (const int landmark : landmarks) {
    for (const char axis : {'x', 'y', 'z'}) columns.push_back(std::format("{}{}", axis, landmark));
  }
  std::vector<Portrait> portraits;
  read_table(data_file("resources/faces/landmarks.csv"), columns, [&](const TableRow& row) {
    Path name = row.text(0);
    const auto found = files.find(name.filename().string());
    if (found == files.end()) return;
    Portrait portrait{.name = name.replace_extension().generic_string(), .person = row.text(1), .file = found->second};
    for (size_t i = 0; i < landmarks.size(); ++i) {
      portrait.landmarks[landmarks[i]] = cv::Vec3d(row.number(3 * i + 2), row.number(3 * i + 3), row.number(3 * i + 4));
    }
    portraits.push_back(std::move(portrait));
  });
  if (portraits.empty()) throw Error(std::format("{}: holds none of the known portraits", folder.string()));
  return portraits;
}

}  // namespace gazemap::synth
