#include "ui/datasets/datasets_window.h"

#include <QDesktopServices>
#include <QFileDialog>
#include <QGridLayout>
#include <QHeaderView>
#include <QSettings>

#include "core/base/error.h"
#include "ui/charts/sketch.h"
#include "ui/common/prompts.h"
#include "ui/common/screen_frame.h"
#include "ui/datasets/collection_window.h"
#include "ui/datasets/coverage_painter.h"
#include "ui/datasets/training_dialog.h"
#include "ui/replay/replay_window.h"

namespace gazemap::ui {

DatasetsWindow::DatasetsWindow(Session& session, const ScreenSetup& setup, QWidget* parent)
    : QWidget(parent, Qt::Window),
      session_(session),
      setup_(setup),
      title_(make_label("", "title")),
      summary_(make_label("", "faint")),
      people_(new QListWidget),
      table_(new QTableView),
      picture_(new Sketch("The chosen sample, and screen coverage", {270, 420},
                          std::bind_front(&DatasetsWindow::paint_sample, this))),
      exclude_(make_button("Exclude or include", this, [this] { toggle_excluded(); })),
      delete_(make_button("Delete participant…", this, [this] { remove_participant(); })),
      train_(make_button("Train on my data…", this,
                         [this] { (new TrainingDialog(session_, dataset_.folder, this))->open(); })) {
  setWindowTitle("gazemap datasets");
  summary_->setObjectName("summary");
  exclude_->setShortcut(Qt::Key_Delete);
  exclude_->setToolTip(
      "All frames of the chosen clicks. They stay on the disk, and training and evaluation skip them.");
  people_->setAccessibleName("Participants");
  table_->setAccessibleName("Samples");
  table_->setModel(&samples_);
  table_->setSelectionBehavior(QAbstractItemView::SelectRows);
  table_->setShowGrid(false);
  table_->verticalHeader()->hide();
  table_->verticalHeader()->setDefaultSectionSize(31);
  table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  table_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Fixed);
  table_->setColumnWidth(0, 110);
  make_layout();
  connect(people_, &QListWidget::currentRowChanged, this, [this] {
    samples_.show_participant(dataset_.folder, participant());
    table_->selectRow(0);
    show_counts();
  });
  connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, picture_, [this] { picture_->update(); });
  dataset_.folder =
      QSettings().value("dataset", text_of(recordings_folder() / "my dataset")).toString().toStdU16String();
  open(dataset_.folder);
}

void DatasetsWindow::make_layout() {
  QPushButton* choose = make_button("Open or make a folder…", this, [this] {
    const QString folder = QFileDialog::getExistingDirectory(this, "A dataset, or an empty folder",
                                                             text_of(dataset_.folder.parent_path()));
    if (!folder.isEmpty()) open(folder.toStdU16String());
  });
  QPushButton* gather = make_button("Collect…", this, [this] { collect(); });
  gather->setProperty("role", "primary");
  title_->setWordWrap(false);
  people_->setFixedWidth(200);
  picture_->setFixedWidth(270);
  auto* layout = new QGridLayout(this);
  layout->setSpacing(10);
  layout->addLayout(button_row({title_, nullptr, choose,
                                make_button("Edit the protocol", this, [this] { edit_protocol(); }), train_, gather}),
                    0, 0, 1, 3);
  layout->addWidget(summary_, 1, 0, 1, 3);
  layout->addWidget(people_, 2, 0);
  layout->addWidget(table_, 2, 1);
  layout->addWidget(picture_, 2, 2);
  layout->addWidget(delete_, 3, 0);
  layout->addLayout(button_row({exclude_, nullptr}), 3, 1);
  layout->setRowStretch(2, 1);
  resize(QSize(1240, 700).boundedTo(screen()->availableSize()));
}

void DatasetsWindow::open(const Path& folder) {
  summary_->setText("Opening…");
  const auto load = [folder] {
    return !std::filesystem::exists(folder) || std::filesystem::is_empty(folder) ? Dataset{.folder = folder}
                                                                                 : Dataset::load(folder);
  };
  worker_.start(load, std::bind_front(&DatasetsWindow::show_dataset, this), [this](const QString& cause) {
    show_counts();
    tell(this, "Cannot open the dataset", cause);
  });
}

void DatasetsWindow::show_dataset(Dataset dataset) {
  const int row = std::max(0, people_->currentRow());
  people_->setCurrentRow(-1);
  people_->clear();
  dataset_ = std::move(dataset);
  QSettings().setValue("dataset", text_of(dataset_.folder));
  for (size_t i = 0; i < dataset_.participants.size(); ++i) people_->addItem("");
  people_->setCurrentRow(std::min(row, people_->count() - 1));
  show_counts();
}

void DatasetsWindow::show_counts() {
  int clicks = 0;
  for (int i = 0; i < people_->count(); ++i) {
    const int own = count_clicks(dataset_.participants[i]);
    people_->item(i)->setText(
        QString("%1  ·  %L2 clicks").arg(QString::fromStdString(dataset_.participants[i].id)).arg(own));
    clicks += own;
  }
  title_->setText(text_of(dataset_.folder.filename()));
  summary_->setText((people_->count() == 0
                         ? QString("No samples yet: Collect adds them.")
                         : QString("Participants: %L1. Clicks: %L2.").arg(people_->count()).arg(clicks)) +
                    " In " + text_of(dataset_.folder));
  for (QPushButton* button : {exclude_, delete_}) button->setEnabled(participant() != nullptr);
  train_->setEnabled(clicks > 0);
  picture_->update();
}

Participant* DatasetsWindow::participant() {
  const int row = people_->currentRow();
  return row < 0 || row >= std::ssize(dataset_.participants) ? nullptr : &dataset_.participants[row];
}

void DatasetsWindow::paint_sample(QPainter& painter, const QRectF& area) {
  const Participant* person = participant();
  if (person == nullptr || person->samples.empty()) return;
  const DatasetSample& sample = person->samples.at(std::max(0, table_->currentIndex().row()));
  const QRectF top(area.topLeft(), QSizeF(area.width(), 230));
  const QImage face(text_of(dataset_.folder / sample.image));
  painter.setPen(Theme::current().faint);
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  if (face.isNull()) {
    painter.drawText(top, Qt::AlignCenter, "The picture is missing");
  } else {
    const ScreenFrame frame({face.width(), face.height()}, top);
    painter.drawImage(frame.rect, face);
    painter.setPen(QPen(Theme::dark().good, 4, Qt::SolidLine, Qt::RoundCap));
    for (const cv::Point2d corner : sample.corners_px) painter.drawPoint(frame.map(corner + cv::Point2d(0.5, 0.5)));
  }
  paint_coverage(painter, QRectF(area.left(), top.bottom() + 12, area.width(), 175), *person, sample.look.rig.screen_px,
                 &sample.look);
}

void DatasetsWindow::toggle_excluded() {
  Participant* person = participant();
  std::vector<int> clicks;
  bool exclude = false;
  for (const QItemSelectionRange& range : table_->selectionModel()->selection()) {
    for (int row = range.top(); row <= range.bottom(); ++row) {
      clicks.push_back(person->samples.at(row).look.click);
      exclude = exclude || !person->samples.at(row).look.excluded;
    }
  }
  if (clicks.empty()) return;
  attempt(this, "Cannot change the dataset", [&] { set_excluded(dataset_.folder, *person, clicks, exclude); });
  samples_.note_changes();
  show_counts();
}

void DatasetsWindow::remove_participant() {
  const std::string id = participant()->id;
  const QString question = QString(
                               "Delete %1, with all their pictures and samples? This cannot be undone.\n\nModels that "
                               "were trained on them, and imported originals, stay.")
                               .arg(QString::fromStdString(id));
  confirm(this, "Delete participant", question, [this, id, folder = dataset_.folder] {
    attempt(this, "Cannot delete", [&] { delete_participant(folder, id); });
    open(folder);
  });
}

void DatasetsWindow::edit_protocol() {
  const Path file = dataset_.folder / "protocol.json";
  attempt(this, "Cannot edit the protocol", [&] {
    if (!std::filesystem::exists(file)) Protocol::of_dataset(dataset_.folder);
    if (!QDesktopServices::openUrl(QUrl::fromLocalFile(text_of(file))))
      throw Error("Open " + file.string() + " in a text editor.");
  });
}

void DatasetsWindow::collect() {
  attempt(this, "Cannot collect", [&] {
    if (session_.source().kind != Source::Kind::kCamera)
      throw Error("Collecting needs a camera: choose one as the source.");
    auto* window = new CollectionWindow(session_, dataset_.folder, Protocol::of_dataset(dataset_.folder), "", this);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->setWindowModality(Qt::ApplicationModal);
    connect(window, &CollectionWindow::closed, this, [this] { open(dataset_.folder); });
    setup_.show_full_screen(*window);
  });
}

}  // namespace gazemap::ui
