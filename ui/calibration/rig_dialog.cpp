#include "ui/calibration/rig_dialog.h"

#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>

#include "ui/common/theme.h"

namespace gazemap::ui {

QDialog* make_rig_dialog(const Rig& rig, QWidget* parent, const std::function<void(const Rig&)>& accepted) {
  auto* dialog = new QDialog(parent);
  dialog->setWindowTitle("Screen and camera");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  auto* form = new QFormLayout(dialog);
  form->addRow(make_label("Measure the canvas in full screen. Calibrate again after a change.", "faint"));
  const auto add_number = [&](const QString& label, double value, double low, double high, const QString& unit) {
    auto* box = new QDoubleSpinBox;
    box->setRange(low, high);
    box->setDecimals(0);
    box->setSuffix(unit);
    box->setValue(value);
    form->addRow(label, box);
    return box;
  };
  auto* width = add_number("Canvas &width", rig.screen_mm.width, 32, 5000, " mm");
  auto* height = add_number("Canvas &height", rig.screen_mm.height, 32, 5000, " mm");
  auto* right = add_number("Camera &right of the middle", rig.camera_mm.x, -3000, 3000, " mm");
  auto* above = add_number("Camera &above the top edge", -rig.camera_mm.y, -3000, 3000, " mm");
  constexpr double kTypical = 9;  // The lowest value stands for "not known".
  auto* fov = add_number("Horizontal &field of view", rig.camera_fov_deg.value_or(kTypical), kTypical, 150, "°");
  fov->setSpecialValueText("Typical webcam");
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  form->addRow(buttons);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, dialog, [=] {
    Rig changed = rig;
    changed.screen_mm = {width->value(), height->value()};
    changed.camera_mm = {right->value(), -above->value()};
    changed.camera_fov_deg = fov->value() > kTypical ? std::optional(fov->value()) : std::nullopt;
    accepted(changed);
  });
  return dialog;
}

}  // namespace gazemap::ui
