#include "core/base/files.h"

#include <cerrno>
#include <cstdio>
#include <format>
#include <fstream>
#include <random>
#include <span>

#include "core/base/error.h"

#ifdef _WIN32
#include <io.h>
#define fsync _commit
#else
#include <unistd.h>
#endif

namespace gazemap {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

/// The standard library's streams cannot wait for the disk.
std::error_code put(const Path& file, const char* mode, std::span<const std::byte> bytes, bool durable) {
  std::FILE* output = std::fopen(file.string().c_str(), mode);  // NOLINT(cppcoreguidelines-owning-memory)
  if (output == nullptr) return last_error();
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), output) == bytes.size() && std::fflush(output) == 0 &&
                       (!durable || fsync(fileno(output)) == 0);
  const std::error_code failure = written ? std::error_code() : last_error();
  return std::fclose(output) == 0 || failure ? failure : last_error();  // NOLINT(cppcoreguidelines-owning-memory)
}

Error cannot_write(const Path& file, const std::string& why) {
  return Error{std::format("cannot write {}: {}", file.string(), why)};
}

Path& data_folder() {
  static Path folder;
  return folder;
}

}  // namespace

void require_file(const Path& file) {
  if (fs::is_directory(file)) throw Error(std::format("{}: is a folder, not a file", file.string()));
  if (fs::is_other(file)) throw Error(std::format("{}: is not a plain file", file.string()));
  if (!std::ifstream(file)) throw Error(std::format("{}: {}", file.string(), last_error().message()));
  if (fs::is_empty(file)) throw Error(std::format("{}: the file is empty", file.string()));
}

void require_absent(const Path& output, std::string_view advice) {
  if (fs::exists(output)) throw Error(std::format("{}: already exists; {}", output.string(), advice));
}

std::string read_file(const Path& file, std::uintmax_t max_bytes) {
  require_file(file);
  const std::uintmax_t size = fs::file_size(file);
  if (size > max_bytes) throw Error(std::format("{}: larger than the limit of {} MB", file.string(), max_bytes >> 20));
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw Error(std::format("{}: {}", file.string(), last_error().message()));
  }
  return bytes;
}

void write_file(const Path& file, std::string_view bytes) {
  const Path target = fs::weakly_canonical(file);
  const fs::file_status old = fs::status(target);
  if (fs::exists(old) && !fs::is_regular_file(old)) throw cannot_write(file, "it is not a plain file");
  if (fs::exists(old) && !std::ofstream(target, std::ios::app)) throw cannot_write(file, last_error().message());
  const Path draft = Path(target) += std::format(".{:x}.part", std::random_device()());
  std::error_code failure = put(draft, "wbx", std::as_bytes(std::span(bytes)), true);
  if (!failure && fs::exists(old)) fs::permissions(draft, old.permissions(), failure);
  if (!failure) fs::rename(draft, target, failure);
  if (!failure) return;
  std::error_code ignored;
  fs::remove(draft, ignored);
  throw cannot_write(file, failure.message());
}

void write_new_file(const Path& file, const Bytes& bytes, bool durable) {
  if (const std::error_code failure = put(file, "wbx", std::as_bytes(std::span(bytes)), durable)) {
    std::error_code ignored;
    if (failure != std::errc::file_exists) fs::remove(file, ignored);
    throw cannot_write(file, failure.message());
  }
}

void append_to_file(const Path& file, std::string_view bytes) {
  const std::uintmax_t size = fs::exists(file) ? fs::file_size(file) : 0;
  if (const std::error_code failure = put(file, "ab", std::as_bytes(std::span(bytes)), true)) {
    std::error_code ignored;
    fs::resize_file(file, size, ignored);
    throw cannot_write(file, failure.message());
  }
}

void create_empty_folder(const Path& folder) {
  fs::create_directories(folder);
  if (!fs::is_empty(folder)) throw Error(std::format("{}: the folder is not empty", folder.string()));
}

void set_data_folder(const Path& folder) { data_folder() = folder; }

Path data_file(const Path& relative) { return data_folder() / relative; }

}  // namespace gazemap
