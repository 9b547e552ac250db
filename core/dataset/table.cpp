#include "core/dataset/table.h"

#include <QString>
#include <QStringDecoder>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>
#include <optional>
#include <span>

#include "core/base/error.h"

namespace gazemap {
namespace {

constexpr int kMaxTitleLines = 50;
constexpr size_t kMaxCellBytes = 1 << 20;
constexpr size_t kAbsent = std::string::npos;

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
  while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
  return text;
}

/// Cuts a text into records. A quoted cell may hold separators, line breaks and doubled quotes.
/// Cells are views of the text, in which it takes the quotes out.
class Records {
 public:
  Records(std::span<char> text, char separator) : rest_(text), separator_(separator) {}

  bool at_end() const { return rest_.empty(); }
  std::ptrdiff_t lines_taken() const { return lines_; }

  /// False if a quote is never closed.
  bool take(std::vector<std::string_view>& cells) {
    cells.clear();
    char* start = rest_.data();
    char* out = start;
    bool quoted = false;
    size_t at = 0;
    for (; at < rest_.size() && (quoted || rest_[at] != '\n'); ++at) {
      const char letter = rest_[at];
      if (letter == separator_ && !quoted) {
        cells.push_back(trimmed({start, out}));
        start = out;
      } else if (letter != '"' || (!quoted && !trimmed({start, out}).empty())) {
        lines_ += letter == '\n' ? 1 : 0;
        *out++ = letter;
      } else if (quoted && at + 1 < rest_.size() && rest_[at + 1] == '"') {
        *out++ = rest_[at++];
      } else {
        quoted = !quoted;
      }
    }
    cells.push_back(trimmed({start, out}));
    rest_ = rest_.subspan(std::min(at + 1, rest_.size()));
    ++lines_;
    return !quoted;
  }

 private:
  std::span<char> rest_;
  char separator_;
  std::ptrdiff_t lines_ = 0;
};

struct Header {
  char separator;
  size_t width;
  std::vector<size_t> positions;
};

std::optional<Header> parse_header(std::string_view line, const std::vector<std::string>& columns) {
  const std::string lower = QString::fromUtf8(line).toLower().toStdString();
  for (const char separator : {',', ';', '\t', '|'}) {
    std::string text = lower;
    std::vector<std::string_view> names;
    if (!Records(text, separator).take(names)) continue;
    Header header{.separator = separator, .width = names.size()};
    for (const std::string_view column : columns) {
      const std::string_view name = column.substr(0, column.find('?'));
      const auto found = std::ranges::find(names, name);
      if (found == names.end() && name == column) break;
      if (std::ranges::count(names, name) > 1) throw Error(std::format("two columns are named {}", name));
      header.positions.push_back(found == names.end() ? kAbsent : found - names.begin());
    }
    if (header.positions.size() == columns.size()) return header;
  }
  return std::nullopt;
}

/// The wanted columns' cells. False for a blank row.
bool pick_cells(std::span<const std::string_view> record, const Header& header, std::vector<std::string_view>& cells) {
  if (std::ranges::max(record, {}, &std::string_view::size).size() > kMaxCellBytes)
    throw Error("a cell is past the limit of 1 MB");
  while (!record.empty() && record.back().empty()) record = record.first(record.size() - 1);
  if (record.size() > header.width)
    throw Error(std::format("{} cells under a header of {}", record.size(), header.width));
  cells.clear();
  for (const size_t position : header.positions) cells.push_back(position < record.size() ? record[position] : "");
  return !record.empty();
}

std::string read_text(const Path& file) {
  std::string bytes = read_file(file);
  if (std::ranges::all_of(bytes, [](unsigned char letter) { return letter != '\r' && letter > 0 && letter < 0x80; }))
    return bytes;
  QStringDecoder decode(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
  QString text = decode(bytes);
  if (decode.hasError()) throw Error(std::format("{}: not UTF-8 text; save it as \"CSV UTF-8\"", file.string()));
  return text.replace("\r\n", "\n").replace('\r', '\n').toStdString();
}

}  // namespace

double TableRow::number(size_t column) const {
  const std::string_view cell = cells_.at(column);
  double value = 0;
  const auto parses = [&](std::string_view number) {
    const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), value);
    return error == std::errc() && end == number.data() + number.size() && std::isfinite(value);
  };
  if (!semicolons_ && parses(cell)) return value;
  std::string digits(cell);
  // 1,234 is a thousand where commas part the cells, and 1.234 is one where semicolons do; but not always.
  const size_t mark = digits.find(semicolons_ ? '.' : ',');
  if (mark >= 1 && mark <= 3 && digits.size() - mark == 4 && digits[0] != '0' && std::isdigit(digits[0]) != 0) {
    throw Error(
        std::format("{} is \"{}\", whose mark may be for decimals or thousands; write it without one, or with a {}",
                    columns_[column], digits, semicolons_ ? "decimal comma" : "decimal point"));
  }
  std::ranges::replace(digits, ',', '.');
  if (!parses(digits.substr(digits.starts_with('+') ? 1 : 0))) {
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
  std::string text = read_text(file);
  if (last_line == LastLine::kDropIfUnfinished) text.resize(text.rfind('\n') + 1);
  const bool unfinished = !text.ends_with('\n');
  size_t body = 0;
  std::optional<Header> header;
  std::ptrdiff_t line = 1;
  try {
    for (; !header && body < text.size() && line <= kMaxTitleLines; ++line) {
      const size_t end = std::min(text.find('\n', body), text.size() - 1) + 1;
      header = parse_header(std::string_view(text).substr(body, std::min(end - body, kMaxCellBytes)), columns);
      body = end;
    }
    const std::ptrdiff_t first_line = line;
    std::vector<std::string_view> record;
    std::vector<std::string_view> cells;
    for (Records records({text.data() + body, text.size() - body}, header ? header->separator : ',');
         header && !records.at_end();) {
      line = first_line + records.lines_taken();
      const bool closed = records.take(record);
      const bool cut = record.size() < header->width || record.back().empty();
      if (last_line == LastLine::kDropIfCut && records.at_end() && unfinished && cut) break;
      if (!closed) throw Error("a quote is never closed");
      if (!pick_cells(record, *header, cells)) continue;
      visit(TableRow(columns, cells, header->separator == ';'));
    }
  } catch (const Error& error) {
    throw Error(std::format("{}, line {}: {}", file.string(), line, error.what()));
  }
  if (header) return;
  std::string names;
  for (const auto& column : columns) {
    if (!column.ends_with('?')) names += (names.empty() ? "" : ", ") + column;
  }
  throw Error(std::format("{}: found no header with the columns {}", file.string(), names));
}

}  // namespace gazemap
