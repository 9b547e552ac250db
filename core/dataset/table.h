#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/files.h"

namespace gazemap {

/// One row of a delimited text table, with the cells of the columns that were asked for, in that order.
class TableRow {
 public:
  TableRow(const std::vector<std::string>& columns, const std::vector<std::string_view>& cells, bool semicolons)
      : columns_(columns), cells_(cells), semicolons_(semicolons) {}

  std::string text(size_t column) const { return std::string(cells_.at(column)); }
  double number(size_t column) const;

 private:
  const std::vector<std::string>& columns_;
  const std::vector<std::string_view>& cells_;
  bool semicolons_;
};

/// A writer that was killed may have left half a line: one with no line break, or with neither that nor all its cells.
enum class LastLine : std::uint8_t { kKeep, kDropIfUnfinished, kDropIfCut };

/// Reads a table as people and spreadsheets save it: commas, semicolons or tabs; any case, order and extra columns;
/// blank rows; titles above the header. `columns` are lower-case; one that ends in ? may be absent, and is then empty.
/// An Error from `visit` gains the file and line.
void read_table(const Path& file, const std::vector<std::string>& columns,
                const std::function<void(const TableRow&)>& visit, LastLine last_line = LastLine::kKeep);

/// Text as a cell that stays text: quoted if need be, and never read by a spreadsheet as a formula.
std::string csv_cell(std::string text, char separator = ',');

}  // namespace gazemap
