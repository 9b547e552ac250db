#include "ui/live/first_run_guide.h"

#include <QGridLayout>
#include <QPushButton>
#include <QSettings>
#include <QTimer>

#include "core/gaze/advice.h"
#include "ui/common/theme.h"

namespace gazemap::ui {

FirstRunGuide::FirstRunGuide(Session& session)
    : session_(session), wanted_(!QSettings().value("guide_closed").toBool()) {
  setProperty("role", "card");
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(14, 10, 14, 10);
  grid->setVerticalSpacing(2);
  for (int step = 0; step < 3; ++step) {
    grid->addWidget(titles_.at(step) = make_label("", "step"), 0, step);
    grid->addWidget(details_.at(step) = make_label("", "faint"), 1, step, Qt::AlignTop);
    titles_.at(step)->setObjectName(QString("step%1").arg(step + 1));
    grid->setColumnStretch(step, 1);
  }
  auto* close = new QPushButton("Close &guide");
  close->setObjectName("close_guide");
  grid->addWidget(close, 0, 3, 2, 1);
  connect(close, &QPushButton::clicked, this, [this] {
    QSettings().setValue("guide_closed", true);
    wanted_ = false;
    hide();
  });
  connect(&session, &Session::sampled, this, [this](const GazeSample& sample) { latest_ = sample; });
  connect(&session, &Session::source_failed, this, [this] { latest_.reset(); });
  connect(&session, &Session::opened, this, [this] { latest_.reset(); });
  auto* timer = new QTimer(this);
  connect(timer, &QTimer::timeout, this, [this] {
    if (isVisible()) refresh();
  });
  timer->start(400);
  refresh();
}

void FirstRunGuide::reopen() {
  wanted_ = true;
  set_allowed(allowed_);
}

void FirstRunGuide::set_allowed(bool allowed) {
  allowed_ = allowed;
  setVisible(wanted_ && allowed_);
}

void FirstRunGuide::refresh() {
  const auto show = [this](int step, const QString& title, bool done, const QString& detail) {
    titles_.at(step)->setText((done ? QString("✓") : QString::number(step + 1)) + "  " + title);
    details_.at(step)->setText(detail);
  };
  show(0, "Camera", latest_.has_value(),
       latest_ ? "It works. Pictures stay on this computer." : "Connect one, centred on the screen's top edge.");
  const QString advice =
      latest_ ? QString::fromUtf8(advice_for(*latest_)) : "Sit at arm's length, with light on your face.";
  show(1, "Position", advice.isEmpty(), advice.isEmpty() ? "Good. You may move your head." : advice);
  const bool calibrated = !session_.profile().looks.empty();
  show(2, "Calibrate", calibrated,
       calibrated ? "Done. Try full screen (F11) or the overlay." : "Press Calibrate (Ctrl+K). It takes 14 s.");
}

}  // namespace gazemap::ui
