#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string_view>

#include "core/base/files.h"

namespace gazemap {

using Json = nlohmann::json;

/// A document is a map that names its format and version: JSON if the file is named .json, else CBOR.
struct DocumentFormat {
  std::string_view name;
  int version;
};

/// For JSON that is no document, within the same limits of nesting and of numbers' size.
Json parse_json(const std::string& text);

void write_document(const Path& file, DocumentFormat format, Json content);

/// Hands the file's content to `parse`. Whatever is wrong with it, in `parse` too, becomes an Error naming the file.
void read_document(const Path& file, DocumentFormat format, const std::function<void(const Json&)>& parse);

}  // namespace gazemap

template <>
struct nlohmann::adl_serializer<gazemap::Bytes> {
  static void to_json(json& out, const gazemap::Bytes& bytes) { out = json::binary(bytes); }
  static void from_json(const json& in, gazemap::Bytes& bytes) { bytes = in.get_binary(); }
};
