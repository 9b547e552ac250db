#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace gazemap {

using Path = std::filesystem::path;

constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{1} << 30;

/// Throws an Error unless `file` is a readable file with something in it.
void require_file(const Path& file);

std::string read_file(const Path& file, std::uintmax_t max_bytes = kMaxFileBytes);

/// Replaces `file` in one step, so that a kill or a full disk leaves the old content.
void write_file(const Path& file, std::string_view bytes);

/// Throws an Error if the folder holds anything.
void create_empty_folder(const Path& folder);

/// A file that ships with the program, such as "models/heatmap.gazemodel".
Path data_file(const Path& relative);

}  // namespace gazemap
