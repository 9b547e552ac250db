#include "core/dataset/targets.h"

#include <QString>
#include <algorithm>
#include <format>

#include "core/base/error.h"
#include "core/dataset/table.h"

namespace gazemap {
namespace {

/// macOS writes an accented letter as two characters, and other systems as one.
Path as_on_disk(const Path& folder, const std::string& name) {
  std::error_code unreadable;
  if (std::filesystem::exists(folder / name, unreadable)) return folder / name;
  for (const auto form : {QString::NormalizationForm_C, QString::NormalizationForm_D}) {
    Path file = folder / QString::fromStdString(name).normalized(form).toStdString();
    if (std::filesystem::exists(file, unreadable)) return file;
  }
  return folder / name;
}

}  // namespace

std::vector<TargetImage> read_targets(const Path& table, cv::Size screen_px) {
  std::vector<TargetImage> targets;
  read_table(table, {"image", "x", "y", "participant?"}, [&](const TableRow& row) {
    std::string name = row.text(0);
    if (name.empty()) throw Error("the image is not named");
    std::ranges::replace(name, '\\', '/');  // As Windows writes paths.
    const TargetImage& added = targets.emplace_back(as_on_disk(table.parent_path(), name),
                                                    cv::Point2d{row.number(1), row.number(2)}, row.text(3));
    const auto [x, y] = added.target_px;
    if (x < 0 || y < 0 || x > screen_px.width || y > screen_px.height) {
      throw Error(std::format("the target ({}, {}) is off the {}x{} screen; give its size with --screen", x, y,
                              screen_px.width, screen_px.height));
    }
    require_file(added.image);
  });
  if (targets.empty()) throw Error(std::format("{}: the table has no rows", table.string()));
  return targets;
}

}  // namespace gazemap
