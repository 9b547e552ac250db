#include "ui/datasets/training_dialog.h"

#include <QDateTime>
#include <QVBoxLayout>

#include "ui/common/prompts.h"
#include "ui/common/theme.h"
#include "ui/models/model_picker.h"

namespace gazemap::ui {

TrainingDialog::TrainingDialog(Session& session, Path dataset, QWidget* parent)
    : QDialog(parent),
      session_(session),
      dataset_(std::move(dataset)),
      start_from_(new QComboBox),
      progress_(new QProgressBar),
      verdict_(make_label("Some samples are held out, to measure the error before and after.")),
      cancel_(make_button("Close", this, [this] { reject(); })),
      train_(make_button("Train", this, [this] { start(); })),
      use_(make_button("Use the new model", this, [this] {
        session_.set_model(output_.string());
        accept();
      })) {
  setWindowTitle("Train on my data");
  setAttribute(Qt::WA_DeleteOnClose);
  setMinimumWidth(520);
  add_shipped_models(*start_from_);
  verdict_->setObjectName("verdict");
  verdict_->setMinimumHeight(5 * fontMetrics().lineSpacing());
  verdict_->setAlignment(Qt::AlignTop);
  progress_->setValue(0);
  use_->setEnabled(false);
  auto* layout = new QVBoxLayout(this);
  layout->setSpacing(12);
  layout->addLayout(picker_row({{"Start from", start_from_}}));
  layout->addWidget(progress_);
  layout->addWidget(verdict_);
  layout->addLayout(button_row({nullptr, cancel_, train_, use_}));
  train_->setDefault(true);
}

void TrainingDialog::start() {
  const std::string from = start_from_->currentData().toString().toStdString();
  output_ = std::filesystem::absolute(dataset_) / ".." / (dataset_.filename().string() + " models") /
            (from + QDateTime::currentDateTime().toString(" yyyy-MM-dd hh.mm.ss").toStdString() + ".gazemodel");
  output_ = output_.lexically_normal();
  stop_ = {};
  const auto job = [this, from, dataset = dataset_, output = output_, stop = stop_.get_token(),
                    device = session_.hardware().device] {
    std::filesystem::create_directories(output.parent_path());
    const TrainingJob training{.recipe = Recipe::find("tune"),
                               .from_model = find_model(from),
                               .output = output,
                               .device = device,
                               .threads = std::max(1, QThread::idealThreadCount() - 1)};  // Tracking goes on.
    const TrainingData samples = TrainingData::load({dataset});
    const TrainingOutcome outcome = train_on(training, samples, [&](const TrainingProgress& now) {
      const auto percent = static_cast<int>(100 * now.images_done / now.images_total);
      QMetaObject::invokeMethod(progress_, &QProgressBar::setValue, Qt::QueuedConnection, percent);
      return !stop.stop_requested();
    });
    std::filesystem::remove(training.checkpoint());
    return Result{outcome, samples.held_out_kind};
  };
  set_running(true);
  verdict_->setText("Training…");
  worker_.start(job, std::bind_front(&TrainingDialog::show_result, this), [this](const QString& cause) {
    set_running(false);
    verdict_->setText("Cannot train: " + cause + ".");
  });
}

void TrainingDialog::set_running(bool running) {
  running_ = running;
  for (QWidget* part : std::initializer_list<QWidget*>{start_from_, train_}) part->setDisabled(running);
  use_->setEnabled(false);
  cancel_->setText(running ? "Cancel" : "Close");
  progress_->setValue(0);
}

void TrainingDialog::show_result(const Result& result) {
  set_running(false);
  const auto& [finished, before, after] = result.outcome;
  if (!finished || !before) {
    verdict_->setText("Cancelled. Nothing was changed.");
    return;
  }
  const bool better = after.mean < before->mean;
  QString text = "There were too few clicks to hold any out.";
  if (after.count > 0) {
    text = QString("Mean error on %1 samples of held-out %2, uncalibrated:\n%3° before, %4° after. %5")
               .arg(after.count)
               .arg(QString::fromStdString(result.held_out_kind))
               .arg(before->mean, 0, 'f', 1)
               .arg(after.mean, 0, 'f', 1)
               .arg(better ? "The new model is better on these." : "The old model is as good or better.");
  }
  verdict_->setText(text + "\n\nSaved as " + text_of(output_));
  progress_->setValue(100);
  use_->setEnabled(true);
  (better ? use_ : cancel_)->setDefault(true);
}

void TrainingDialog::reject() { running_ ? void(stop_.request_stop()) : QDialog::reject(); }

}  // namespace gazemap::ui
