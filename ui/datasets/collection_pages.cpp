#include "ui/datasets/collection_pages.h"

#include <QGridLayout>

#include "ui/charts/sketch.h"
#include "ui/common/gaze_painter.h"
#include "ui/common/prompts.h"
#include "ui/datasets/coverage_painter.h"

namespace gazemap::ui {
namespace {

QString task_of(const Protocol::Recording& recording) {
  const QString where = recording.distance_cm > 0 ? QString("Sit %1 cm from the screen").arg(recording.distance_cm)
                                                  : "Sit as you usually do";
  return where + (recording.head == "still" ? ", and hold your head still: move only your eyes."
                                            : ", and move your head as you like.");
}

}  // namespace

ConsentPage::ConsentPage(const Path& dataset, const Protocol& protocol, const std::string& id) {
  setProperty("role", "card");
  setFixedWidth(620);
  auto* typed = new QLineEdit(QString::fromStdString(id));
  typed->setObjectName("participant");
  typed->setAccessibleName("Participant ID");
  typed->setPlaceholderText("A code such as p01, not your name");
  auto* agree = new QCheckBox("I have read this, and I agree");
  QPushButton* next = make_button("Continue", this, [this, typed] { emit agreed(typed->text()); });
  next->setProperty("role", "primary");
  next->setEnabled(false);
  const auto update = [=] { next->setEnabled(agree->isChecked() && !typed->text().trimmed().isEmpty()); };
  connect(agree, &QCheckBox::toggled, this, update);
  connect(typed, &QLineEdit::textChanged, this, update);
  connect(typed, &QLineEdit::returnPressed, next, &QPushButton::click);
  setFocusProxy(typed);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(28, 24, 28, 24);
  layout->setSpacing(12);
  layout->addWidget(make_label("Take part in a gaze study", "title"));
  layout->addWidget(make_label("PARTICIPANT ID", "heading"));
  layout->addWidget(typed);
  layout->addWidget(make_label("CONSENT", "heading"));
  layout->addWidget(make_label(QString::fromStdString(protocol.consent)));
  layout->addWidget(
      make_label(QString("%1 stored in %2. With an ID that is there already, you go on where you stopped.")
                     .arg(protocol.keep == "crops" ? "Crops of your face are" : "Whole camera pictures are",
                          text_of(std::filesystem::absolute(dataset))),
                 "faint"));
  layout->addWidget(agree);
  layout->addLayout(button_row({nullptr, make_button("Leave", this, [this] { emit left(); }), next}));
}

BreakPage::BreakPage(const Collector& collector, const PostureGuide& guide)
    : collector_(collector),
      guide_(guide),
      preview_(new CameraPreview),
      title_(make_label("", "title")),
      task_(make_label("")),
      advice_(make_label("", "step")),
      count_(make_label("", "faint")),
      progress_(new QProgressBar),
      start_(make_button("Start", this, [this] { emit started(); })),
      distance_(new Sketch("Distance", {280, 50}, std::bind_front(&BreakPage::paint_distance, this))) {
  setProperty("role", "card");
  setFixedWidth(860);
  title_->setObjectName("stage");
  start_->setProperty("role", "primary");
  start_->setObjectName("start");
  start_->setEnabled(false);
  setFocusPolicy(Qt::TabFocus);  // Or the first button would take it, and Enter would undo.
  advice_->setFixedSize(preview_->width(), 2 * fontMetrics().lineSpacing() + 4);
  advice_->setAlignment(Qt::AlignTop | Qt::AlignHCenter);
  auto* seat = new QVBoxLayout;
  for (QWidget* part : std::initializer_list<QWidget*>{preview_, distance_, advice_}) seat->addWidget(part);
  seat->addStretch();

  auto* text = new QVBoxLayout;
  text->setSpacing(10);
  for (QWidget* part : std::initializer_list<QWidget*>{title_, task_, progress_, count_}) text->addWidget(part);
  text->addWidget(new Sketch("Screen coverage", {320, 190},
                             [this](QPainter& painter, const QRectF& area) {
                               paint_coverage(painter, area, collector_.participant(), collector_.rig().screen_px);
                             }),
                  1);
  text->addWidget(make_label("Space starts and pauses. Backspace takes back a click.", "faint"));
  text->addLayout(button_row({make_button("Take back a click", this, [this] { emit undone(); }), nullptr,
                              make_button("Leave", this, [this] { emit left(); }), start_}));
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(28, 24, 28, 24);
  layout->setSpacing(28);
  layout->addLayout(seat);
  layout->addLayout(text, 1);
}

void BreakPage::refresh() {
  const Protocol& protocol = collector_.protocol();
  const auto& [session, recording, elapsed_s] = collector_.place();
  const bool over = collector_.is_finished() || collector_.must_wait();
  double total_s = 0;
  double done_s = elapsed_s;
  for (int i = 0; i < std::ssize(protocol.recordings); ++i) {
    total_s += protocol.recordings[i].seconds;
    if (i + 1 < recording) done_s += protocol.recordings[i].seconds;
  }
  if (over) {
    title_->setText(collector_.is_finished() ? "All done. Thank you!" : "Done for today. Thank you!");
    task_->setText(collector_.is_finished()
                       ? ""
                       : QString("Come back on another day for session %1, with the same ID.").arg(session));
  } else {
    title_->setText(QString("Session %1 of %2, recording %3 of %4")
                        .arg(session)
                        .arg(protocol.sessions)
                        .arg(recording)
                        .arg(protocol.recordings.size()));
    task_->setText(QString("%1%2\n\n%3")
                       .arg(done_s > 0 ? "Rest for as long as you like. " : "", task_of(collector_.recording()),
                            QString::fromStdString(protocol.instructions)));
  }
  progress_->setValue(over ? 100 : static_cast<int>(100 * done_s / total_s));
  count_->setText(QString("Clicks saved: %1, shown below.").arg(count_clicks(collector_.participant())) +
                  (over ? "" : QString(" About %1 min left in this session.").arg(std::ceil((total_s - done_s) / 60))));
  start_->setText(elapsed_s > 0 ? "Resume" : "Start");
  start_->setHidden(over);
  distance_->setHidden(over);
  advice_->setHidden(over);
  update();
}

void BreakPage::show_sample(const std::optional<GazeSample>& sample, const QString& trouble) {
  preview_->show_sample(sample, collector_.rig().mirrored);
  const QString advice = sample ? QString::fromStdString(guide_.advice()) : trouble;
  advice_->setText(advice.isEmpty() ? "You sit well" : advice);
  start_->setEnabled(sample && sample->face);
  distance_->update();
}

void BreakPage::paint_distance(QPainter& painter, const QRectF& area) const {
  constexpr double kNearestCm = 25;
  constexpr double kFarthestCm = 90;
  const Theme& theme = Theme::current();
  const auto x_of = [&](double cm) {
    return area.left() + area.width() * std::clamp((cm - kNearestCm) / (kFarthestCm - kNearestCm), 0.0, 1.0);
  };
  const double y = area.bottom() - 12;
  const auto stretch = [&](double from_cm, double to_cm, const QColor& colour) {
    painter.fillRect(QRectF(QPointF(x_of(from_cm), y - 4), QPointF(x_of(to_cm), y + 4)), colour);
  };
  stretch(kNearestCm, kFarthestCm, theme.line);
  const double asked_cm = collector_.recording().distance_cm;
  const double tolerance_cm = collector_.protocol().distance_tolerance_cm;
  if (asked_cm > 0) stretch(asked_cm - tolerance_cm, asked_cm + tolerance_cm, theme.good);
  const std::optional<double> now_cm = guide_.distance_cm();
  if (!now_cm) return;
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme.text);
  painter.drawEllipse(QPointF(x_of(*now_cm), y), 7, 7);
  paint_tag(painter, {x_of(*now_cm), y - 23}, QString("%1 cm").arg(std::lround(*now_cm)), theme.line, theme.text, area);
}

}  // namespace gazemap::ui
