#include "core/base/files.h"

#include <QCoreApplication>
#include <QFile>
#include <QSaveFile>
#include <format>

#include "core/base/error.h"

namespace gazemap {

void require_file(const Path& file) {
  if (std::filesystem::is_directory(file)) throw Error(std::format("{}: is a folder, not a file", file.string()));
  QFile input(file);
  if (!input.open(QIODevice::ReadOnly)) {
    throw Error(std::format("{}: {}", file.string(), input.errorString().toStdString()));
  }
  if (input.size() == 0) throw Error(std::format("{}: the file is empty", file.string()));
}

std::string read_file(const Path& file, std::uintmax_t max_bytes) {
  require_file(file);
  const std::uintmax_t size = std::filesystem::file_size(file);
  if (size > max_bytes) throw Error(std::format("{}: larger than the limit of {} MB", file.string(), max_bytes >> 20));
  QFile input(file);
  std::string bytes(size, '\0');
  if (!input.open(QIODevice::ReadOnly) || input.read(bytes.data(), std::ssize(bytes)) != std::ssize(bytes)) {
    throw Error(std::format("{}: {}", file.string(), input.errorString().toStdString()));
  }
  return bytes;
}

void write_file(const Path& file, std::string_view bytes) {
  QSaveFile output(QString::fromStdU16String(file.u16string()));
  if (!output.open(QIODevice::WriteOnly) || output.write(bytes.data(), std::ssize(bytes)) < 0 || !output.commit()) {
    throw Error(std::format("cannot write {}: {}", file.string(), output.errorString().toStdString()));
  }
}

void create_empty_folder(const Path& folder) {
  std::filesystem::create_directories(folder);
  if (!std::filesystem::is_empty(folder)) throw Error(std::format("{}: the folder is not empty", folder.string()));
}

Path data_file(const Path& relative) {
  return Path(QCoreApplication::applicationDirPath().toStdU16String()).parent_path() / "share/gazemap" / relative;
}

}  // namespace gazemap
