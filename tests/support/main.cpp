#include <gmock/gmock.h>

#include <QApplication>
#include <QTemporaryDir>
#include <opencv2/core.hpp>
#include <opencv2/core/utils/logger.hpp>

#include "core/base/files.h"

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  // Settings and profiles go to a throw-away home, never the developer's.
  const QTemporaryDir home;
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) qputenv(name, home.path().toUtf8());
  gazemap::write_file(home.filePath("user-dirs.dirs").toStdString(),
                      "XDG_DOCUMENTS_DIR=\"" + home.filePath("documents").toStdString() + "\"\n");
  const bool wants_x11 = GTEST_FLAG_GET(filter) == "UnderX11.*";
  qputenv("QT_QPA_PLATFORM", wants_x11 ? "xcb" : "offscreen:configfile=" GAZEMAP_TEST_DATA "/monitors.json");
  const QApplication application(argc, argv);
  QApplication::setOrganizationName("gazemap-tests");
  gazemap::set_data_folder(gazemap::Path(GAZEMAP_PROGRAM).parent_path().parent_path() / "share/gazemap");
  cv::setNumThreads(1);
  cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
  return RUN_ALL_TESTS();
}
