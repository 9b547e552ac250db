#include "ui/models/model_picker.h"

#include <QFileDialog>
#include <QSettings>

#include "core/search/budget.h"

namespace gazemap::ui {

void add_shipped_models(QComboBox& picker) {
  static const std::vector<Model> models = shipped_models();
  for (const Model& model : models)
    picker.addItem(QString::fromStdString(model.name), QString::fromStdString(model.name));
}

QString model_title(const Model& model) {
  const bool searched = model.name.find(':') != std::string::npos;
  return QString::fromStdString(searched ? "litegaze " + flops_text(static_cast<double>(model.graph.flops()))
                                         : model.name);
}

ModelPicker::ModelPicker(Session& session) : session_(session) {
  add_shipped_models(*this);
  shipped_ = count();
  show_current();
  connect(this, &QComboBox::activated, this, [this] {
    QString name = currentData().toString();
    if (name.isEmpty())
      name = QFileDialog::getOpenFileName(this, "Open a model", {}, "Models (*.gazemodel);;All files (*)");
    name.isEmpty() ? show_current() : session_.set_model(name.toStdString());
  });
  connect(&session, &Session::model_changed, this, [this] {
    QSettings().setValue("model", QString::fromStdString(session_.model().source));
    show_current();
  });
  connect(&session, &Session::model_failed, this, &ModelPicker::show_current);
}

void ModelPicker::show_current() {
  while (count() > shipped_) removeItem(shipped_);
  const QString source = QString::fromStdString(session_.model().source);
  if (findData(source) < 0) addItem(model_title(session_.model().model), source);
  addItem("From a file…");
  setCurrentIndex(findData(source));
}

}  // namespace gazemap::ui
