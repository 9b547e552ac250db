#include "core/base/table.h"

#include <QString>
#include <QStringDecoder>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>
#include <optional>

#include "core/base/error.h"

namespace gazemap {
namespace {

constexpr int kMaxTitleLines = 50;

std::string trimmed(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t");
  return first == std::string_view::npos ? ""
                                         : std::string(text.substr(first, text.find_last_not_of(" \t") - first + 1));
}

/// Takes one record off the front of `text`. A quoted cell may hold separators, line breaks and doubled quotes.
/// Gives nothing if a quote is never closed.
std::optional<std::vector<std::string>> take_record(std::string_view& text, char separator) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  size_t at = 0;
  for (; at < text.size() && (quoted || text[at] != '\n'); ++at) {
    const char letter = text[at];
    if (quoted && text.substr(at, 2) == "\"\"") {
      cells.back() += text[at++];
    } else if (letter == '"' && (quoted || trimmed(cells.back()).empty())) {
      quoted = !quoted;
    } else if (letter == separator && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += letter;
    }
  }
  if (quoted) return std::nullopt;
  text.remove_prefix(std::min(at + 1, text.size()));
  std::ranges::transform(cells, cells.begin(), trimmed);
  return cells;
}

struct Header {
  char separator;
  size_t width;
  std::vector<size_t> positions;
};

std::optional<Header> parse_header(std::string_view line, const std::vector<std::string>& columns) {
  const std::string lower = QString::fromUtf8(line).toLower().toStdString();
  for (const char separator : {',', ';', '\t', '|'}) {
    std::string_view rest = lower;
    const auto names = take_record(rest, separator).value_or(std::vector<std::string>());
    Header header{.separator = separator, .width = names.size()};
    for (const auto& column : columns) {
      const auto found = std::ranges::find(names, column);
      if (found == names.end()) break;
      if (std::ranges::count(names, column) > 1) throw Error(std::format("two columns are named {}", column));
      header.positions.push_back(found - names.begin());
    }
    if (header.positions.size() == columns.size()) return header;
  }
  return std::nullopt;
}

std::string read_text(const Path& file) {
  const std::string bytes = read_file(file);
  QStringDecoder decode(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
  QString text = decode(bytes);
  if (decode.hasError()) throw Error(std::format("{}: not UTF-8 text; save it as \"CSV UTF-8\"", file.string()));
  return text.replace("\r\n", "\n").replace('\r', '\n').toStdString();
}

}  // namespace

double TableRow::number(size_t column) const {
  std::string digits = text(column);
  // 1,234 is a thousand where commas part the cells, and 1.234 is one where semicolons do; but not always.
  const size_t mark = digits.find(semicolons_ ? '.' : ',');
  if (mark >= 1 && mark <= 3 && digits.size() - mark == 4 && digits[0] != '0' && std::isdigit(digits[0]) != 0) {
    throw Error(
        std::format("{} is \"{}\", whose mark may be for decimals or thousands; write it without one, or with a {}",
                    columns_[column], digits, semicolons_ ? "decimal comma" : "decimal point"));
  }
  std::ranges::replace(digits, ',', '.');
  double value = 0;
  const char* last = digits.data() + digits.size();
  const auto [end, error] = std::from_chars(digits.data() + (digits.starts_with('+') ? 1 : 0), last, value);
  if (error != std::errc() || end != last || !std::isfinite(value)) {
    throw Error(std::format("{} is \"{}\", not a number", columns_[column], text(column)));
  }
  return value;
}

std::string csv_cell(std::string text, char separator) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (text.find_first_of(std::string("\"\r\n") + separator) == std::string::npos) return text;
  return '"' + QString::fromStdString(text).replace('"', "\"\"").toStdString() + '"';
}

void read_table(const Path& file, const std::vector<std::string>& columns,
                const std::function<void(const TableRow&)>& visit, LastLine last_line) {
  const std::string text = read_text(file);
  std::string_view rest = text;
  if (last_line == LastLine::kDropIfUnfinished) rest = rest.substr(0, rest.rfind('\n') + 1);
  std::optional<Header> header;
  std::ptrdiff_t line = 1;
  try {
    for (; !header && !rest.empty() && line <= kMaxTitleLines; ++line) {
      const size_t end = std::min(rest.find('\n'), rest.size() - 1) + 1;
      header = parse_header(rest.substr(0, end), columns);
      rest.remove_prefix(end);
    }
    while (header && !rest.empty()) {
      const char* start = rest.data();
      auto taken = take_record(rest, header->separator);
      if (!taken) throw Error("a quote is never closed");
      std::vector<std::string>& record = *taken;
      while (!record.empty() && record.back().empty()) record.pop_back();
      if (record.size() > header->width) {
        throw Error(std::format("{} cells under a header of {}", record.size(), header->width));
      }
      if (!record.empty()) {
        record.resize(header->width);
        std::vector<std::string> cells;
        for (const size_t position : header->positions) cells.push_back(std::move(record[position]));
        visit(TableRow(columns, std::move(cells), header->separator == ';'));
      }
      line += std::count(start, rest.data(), '\n');
    }
  } catch (const Error& error) {
    throw Error(std::format("{}, line {}: {}", file.string(), line, error.what()));
  }
  if (header) return;
  std::string names;
  for (const auto& column : columns) names += (names.empty() ? "" : ", ") + column;
  throw Error(std::format("{}: found no header with the columns {}", file.string(), names));
}

}  // namespace gazemap
