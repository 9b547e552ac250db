#pragma once

#include <QMenu>

#include "ui/common/screen_setup.h"

namespace gazemap::ui {

class DatasetsWindow;
class ModelsWindow;

/// Opens the Models and Datasets views, and owns them.
class ResearchMenu : public QMenu {
  Q_OBJECT

 public:
  ResearchMenu(QWidget& window, Session& session, const ScreenSetup& setup);
  ~ResearchMenu() override;
  ResearchMenu(const ResearchMenu&) = delete;
  ResearchMenu& operator=(const ResearchMenu&) = delete;

  void close_windows();

 private:
  std::unique_ptr<ModelsWindow> models_;
  std::unique_ptr<DatasetsWindow> datasets_;
};

}  // namespace gazemap::ui
