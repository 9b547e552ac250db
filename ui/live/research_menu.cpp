#include "ui/live/research_menu.h"

#include "ui/datasets/datasets_window.h"
#include "ui/models/models_window.h"

namespace gazemap::ui {
namespace {

void bring_up(QWidget& window) {
  window.show();
  window.raise();
  window.activateWindow();
}

}  // namespace

ResearchMenu::ResearchMenu(QWidget& window, Session& session, const ScreenSetup& setup) : QMenu("R&esearch", &window) {
  addAction("&Models", Qt::CTRL | Qt::Key_M, this, [&] {
    if (!models_) models_ = std::make_unique<ModelsWindow>(session, &window);
    bring_up(*models_);
  });
  const auto show_datasets = [&] {
    if (!datasets_) datasets_ = std::make_unique<DatasetsWindow>(session, setup, &window);
    bring_up(*datasets_);
  };
  addAction("&Datasets", this, show_datasets);
  addAction("&Collect samples…", this, [this, show_datasets] {
    show_datasets();
    datasets_->collect();
  });
}

ResearchMenu::~ResearchMenu() = default;

void ResearchMenu::close_windows() {
  if (models_) models_->close();
  if (datasets_) datasets_->close();
}

}  // namespace gazemap::ui
