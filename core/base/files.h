#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gazemap {

using Path = std::filesystem::path;
using Bytes = std::vector<std::uint8_t>;

constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{1} << 30;

/// Throws an Error unless `file` is a readable file with something in it.
void require_file(const Path& file);

/// Throws an Error if there is something at `output`.
void require_absent(const Path& output, std::string_view advice = "delete it, or choose another output");

std::string read_file(const Path& file, std::uintmax_t max_bytes = kMaxFileBytes);

/// Replaces `file` in one step, so that a kill or a full disk leaves the old content.
void write_file(const Path& file, std::string_view bytes);

/// Never replaces a file. Unless `durable`, it does not wait for the disk.
void write_new_file(const Path& file, const Bytes& bytes, bool durable);

/// Adds to the end of `file`, and returns once the bytes are on the disk. After a failure the file is as it was.
void append_to_file(const Path& file, std::string_view bytes);

/// Throws an Error if the folder holds anything.
void create_empty_folder(const Path& folder);

/// Says where share/gazemap is. Call it once, before any data_file().
void set_data_folder(const Path& folder);

/// A file that ships with the program, such as "models/heatmap.gazemodel".
Path data_file(const Path& relative);

}  // namespace gazemap
