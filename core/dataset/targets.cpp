#include "core/dataset/targets.h"

#include <algorithm>
#include <format>

#include "core/base/error.h"
#include "core/dataset/table.h"

namespace gazemap {

std::vector<TargetImage> read_targets(const Path& table, cv::Size screen_px) {
  std::vector<TargetImage> targets;
  read_table(table, {"image", "x", "y", "participant?"}, [&](const TableRow& row) {
    std::string name = row.text(0);
    if (name.empty()) throw Error("the image is not named");
    std::ranges::replace(name, '\\', '/');  // As Windows writes paths.
    const TargetImage& added =
        targets.emplace_back(table.parent_path() / name, cv::Point2d{row.number(1), row.number(2)}, row.text(3));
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
