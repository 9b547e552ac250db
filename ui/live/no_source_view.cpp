#include "ui/live/no_source_view.h"

#include <QBoxLayout>
#include <QPushButton>

#include "ui/common/theme.h"

namespace gazemap::ui {

NoSourceView::NoSourceView() : title_(make_label("", "title")), cause_(make_label("", "faint")) {
  setProperty("role", "card");
  title_->setObjectName("problem");
  cause_->setObjectName("cause");
  auto* video = new QPushButton("Open a &video…");
  auto* demo = new QPushButton("Run the &demo");
  demo->setObjectName("demo");
  demo->setProperty("role", "primary");
  connect(video, &QPushButton::clicked, this, &NoSourceView::video_wanted);
  connect(demo, &QPushButton::clicked, this, &NoSourceView::demo_wanted);
  auto* buttons = new QHBoxLayout;
  buttons->addStretch();
  buttons->addWidget(video);
  buttons->addWidget(demo);
  buttons->addStretch();

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(60, 20, 60, 20);
  layout->setSpacing(14);
  layout->addStretch();
  for (QLabel* label : {title_, cause_}) {
    label->setAlignment(Qt::AlignCenter);
    layout->addWidget(label);
  }
  layout->addLayout(buttons);
  layout->addStretch();
}

void NoSourceView::explain(const QString& title, const QString& cause) {
  title_->setText(title);
  cause_->setText(cause);
}

}  // namespace gazemap::ui
