#pragma once

#include <QComboBox>

#include "ui/common/session.h"

namespace gazemap::ui {

/// Adds an item for each shipped model, with its name as the data.
void add_shipped_models(QComboBox& picker);

/// A model's name as the window shows it.
QString model_title(const Model& model);

/// Shows and changes the model that a session tracks with, and remembers it.
class ModelPicker : public QComboBox {
  Q_OBJECT

 public:
  explicit ModelPicker(Session& session);

 private:
  void show_current();

  Session& session_;
  int shipped_ = 0;
};

}  // namespace gazemap::ui
