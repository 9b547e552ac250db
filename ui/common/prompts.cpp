#include "ui/common/prompts.h"

#include <QMessageBox>

namespace gazemap::ui {
namespace {

QMessageBox* open_box(QWidget* parent, const QString& title, const QString& text,
                      QMessageBox::StandardButtons buttons) {
  auto* box = new QMessageBox(QMessageBox::NoIcon, title, "", buttons, parent);
  box->setTextFormat(Qt::PlainText);
  box->setText(text);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->open();
  return box;
}

}  // namespace

void tell(QWidget* parent, const QString& title, const QString& text) {
  open_box(parent, title, text, QMessageBox::Ok);
}

void confirm(QWidget* parent, const QString& title, const QString& question, const std::function<void()>& yes) {
  QObject::connect(open_box(parent, title, question, QMessageBox::Yes | QMessageBox::Cancel), &QDialog::accepted,
                   parent, yes);
}

bool attempt(QWidget* parent, const QString& title, const std::function<void()>& job) {
  try {
    job();
    return true;
  } catch (const std::exception& error) {
    tell(parent, title, QString::fromUtf8(error.what()));
    return false;
  }
}

}  // namespace gazemap::ui
