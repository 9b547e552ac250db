#include "ui/calibration/profile_library.h"

#include <QDir>
#include <QStandardPaths>
#include <QUrl>

namespace gazemap::ui {
namespace {

QDir folder() { return {QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/profiles"}; }

}  // namespace

QStringList profile_names() {
  QStringList names;
  for (const QFileInfo& file : folder().entryInfoList({"*.profile"}, QDir::Files, QDir::Name | QDir::IgnoreCase)) {
    names << QUrl::fromPercentEncoding(file.completeBaseName().toUtf8());
  }
  return names;
}

Path profile_file(const QString& name) {
  return folder().filesystemPath() / (QUrl::toPercentEncoding(name, " ", ".").toStdString() + ".profile");
}

void save_profile(const Profile& profile, const Path& file) {
  if (file.parent_path() == folder().filesystemPath()) std::filesystem::create_directories(file.parent_path());
  profile.save(file);
}

}  // namespace gazemap::ui
