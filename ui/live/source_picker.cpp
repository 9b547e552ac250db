#include "ui/live/source_picker.h"

#include <QFileDialog>

#include <QSettings>

namespace gazemap::ui {

SourcePicker::SourcePicker(Session& session) : session_(session) {
  connect(&session, &Session::opened, this, &SourcePicker::refill);
  connect(this, &QComboBox::activated, this,
          [this](int index) { index < std::ssize(sources_) ? session_.open(Source(sources_[index])) : choose_file(); });
}

void SourcePicker::showPopup() {
  cameras_ = list_cameras();
  refill();
  QComboBox::showPopup();
}

void SourcePicker::refill() {
  clear();
  sources_.clear();
  const Source& current = session_.source();
  if (current.kind == Source::Kind::kCamera) QSettings().setValue("camera", QString::fromStdString(current.address));
  const auto add = [&](const QString& name, const Source& source) {
    addItem(name);
    sources_.push_back(source);
    if (source.address == current.address) setCurrentIndex(count() - 1);
  };
  add("Default camera", {});
  for (const auto& [address, description] : cameras_) add(QString::fromStdString(description), Source::at(address));
  add("Demo (synthetic face)", Source::demo());
  if (std::ranges::count(sources_, current.address, &Source::address) == 0) {
    add(QDir(QString::fromStdString(current.address)).dirName(), current);
  }
  addItem("Open a video…");
}

void SourcePicker::choose_file() {
  const QString file = QFileDialog::getOpenFileName(this, "Open a video or an image");
  file.isEmpty() ? refill() : session_.open(Source::at(file.toStdString()));
}

}  // namespace gazemap::ui
