#pragma once

#include <QComboBox>

#include "core/capture/camera_list.h"
#include "ui/common/session.h"

namespace gazemap::ui {

/// Lists the cameras, the demo and the open file, and opens what is picked.
class SourcePicker : public QComboBox {
  Q_OBJECT

 public:
  explicit SourcePicker(Session& session);

  void choose_file();
  void showPopup() override;

 private:
  void refill();

  Session& session_;
  std::vector<Source> sources_;      ///< One per item, but for the last, which asks for a file.
  std::vector<CameraName> cameras_;  ///< As of the last time that the list was opened.
};

}  // namespace gazemap::ui
