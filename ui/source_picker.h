#pragma once

#include <QComboBox>

#include "ui/session.h"

class QMediaDevices;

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
  std::vector<Source> sources_;       ///< One per item, but for the last, which asks for a file.
  QMediaDevices* devices_ = nullptr;  ///< Made on first use: loading Qt Multimedia would slow the start.
};

}  // namespace gazemap::ui
