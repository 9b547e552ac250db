#include "core/base/document.h"

#include <format>

#include "core/base/error.h"

namespace gazemap {
namespace {

constexpr int kMaxNesting = 16;
constexpr size_t kMaxElements = 1 << 24;

bool is_text(const Path& file) { return file.extension() == ".json"; }

/// The CBOR reader recurses and trusts declared lengths, so both are bounded before it builds anything.
class LimitCheck : public nlohmann::json_sax<Json> {
 public:
  bool start_object(size_t elements) override { return enter(elements); }
  bool start_array(size_t elements) override { return enter(elements); }
  bool end_object() override { return --depth_ >= 0; }
  bool end_array() override { return --depth_ >= 0; }
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  /// Any number may be read as an int, which is undefined for one that does not fit.
  bool number_float(number_float_t value, const string_t& /*text*/) override { return std::abs(value) < 2e9; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool key(string_t& /*value*/) override { return true; }
  bool parse_error(size_t at, const std::string& /*token*/, const Json::exception& /*error*/) override {
    failed_at_ = at;
    return false;
  }
  size_t failed_at() const { return failed_at_; }

 private:
  bool enter(size_t elements) { return ++depth_ <= kMaxNesting && (elements <= kMaxElements || elements == SIZE_MAX); }
  int depth_ = 0;
  size_t failed_at_ = 0;
};

}  // namespace

Json parse_json(const std::string& text) {
  LimitCheck check;
  if (!Json::sax_parse(text, &check) && check.failed_at() == 0)
    throw Error("its JSON is nested too deeply, or holds a number past two billion");
  return Json::parse(text);
}

void write_document(const Path& file, DocumentFormat format, Json content) {
  content["format"] = std::format("gazemap {}", format.name);
  content["version"] = format.version;
  std::string bytes;
  if (is_text(file)) {
    bytes = content.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
  } else {
    Json::to_cbor(content, bytes);
  }
  write_file(file, bytes);
}

void read_document(const Path& file, DocumentFormat format, const std::function<void(const Json&)>& parse) {
  const std::string bytes = read_file(file);
  try {
    LimitCheck check;
    if (!Json::sax_parse(bytes, &check, is_text(file) ? Json::input_format_t::json : Json::input_format_t::cbor)) {
      const auto line = 1 + std::ranges::count(std::string_view(bytes).substr(0, check.failed_at()), '\n');
      throw Error(
          std::format("not a gazemap {}, or a damaged or truncated one{}", format.name,
                      is_text(file) && check.failed_at() > 0 ? std::format(": its JSON fails in line {}", line) : ""));
    }
    const Json content = is_text(file) ? Json::parse(bytes) : Json::from_cbor(bytes);
    if (!content.is_object() || content.value("format", "") != std::format("gazemap {}", format.name)) {
      throw Error(std::format("not a gazemap {}", format.name));
    }
    if (const int version = content.at("version"); version > format.version) {
      throw Error(std::format("this {} has version {}, and needs a newer gazemap", format.name, version));
    }
    parse(content);
  } catch (const Error& error) {
    throw Error(std::format("{}: {}", file.string(), error.what()));
  } catch (const std::exception& error) {
    throw Error(std::format("{}: damaged {} ({})", file.string(), format.name, error.what()));
  }
}

}  // namespace gazemap
