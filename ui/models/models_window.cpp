#include "ui/models/models_window.h"

#include <QGridLayout>
#include <QScreen>

#include "core/base/statistics.h"
#include "core/search/family.h"
#include "ui/charts/sketch.h"
#include "ui/common/prompts.h"
#include "ui/models/architecture_painter.h"
#include "ui/models/model_picker.h"

namespace gazemap::ui {
namespace {

double millions(const Graph& graph) { return static_cast<double>(graph.flops()) / 1e6; }

QString caption_of(const Model& model) {
  return QString("%1 · %2M FLOPS · %3M parameters")
      .arg(model_title(model).section(' ', 0, model.name.find(':') == std::string::npos ? -1 : 0))
      .arg(millions(model.graph), 0, 'f', 2)
      .arg(static_cast<double>(model.graph.parameter_count()) / 1e6, 0, 'f', 2);
}

}  // namespace

ModelsWindow::ModelsWindow(Session& session, QWidget* parent)
    : QWidget(parent, Qt::Window),
      session_(session),
      comparison_(session),
      budget_(new QSlider(Qt::Horizontal)),
      other_(new QComboBox),
      budget_text_(make_label("")),
      own_title_(make_label("", "step")),
      other_title_(make_label("", "step")),
      own_canvas_(new GazeCanvas),
      other_canvas_(new GazeCanvas) {
  setWindowTitle("gazemap models");
  budget_->setRange(static_cast<int>(std::ceil(millions(sub_network(SubnetChoice::smallest()).graph))),
                    static_cast<int>(std::ceil(millions(sub_network(SubnetChoice::largest()).graph))));
  budget_->setAccessibleName("LiteGaze budget in millions of FLOPS");
  own_title_->setObjectName("own_title");
  own_canvas_->setObjectName("own_canvas");
  other_canvas_->setObjectName("other_canvas");
  add_shipped_models(*other_);
  other_->setCurrentIndex(session.model().source == kDefaultModel ? other_->findData("litegaze-xs") : 0);
  make_layout();
  show_model();

  connect(budget_, &QSlider::valueChanged, this, [this](int budget) {
    budget_text_->setText(QString("%1M, searching…").arg(budget));
    session_.set_model(QString("litegaze:%1M").arg(budget).toStdString());
  });
  connect(other_, &QComboBox::activated, this,
          [this] { comparison_.set_model(other_->currentData().toString().toStdString()); });
  connect(&session, &Session::model_changed, this, &ModelsWindow::show_model);
  connect(&session, &Session::model_failed, this, &ModelsWindow::show_model);
  connect(&comparison_, &Comparison::model_changed, this,
          [this](const Model& model) { other_title_->setText(caption_of(model)); });
  connect(&comparison_, &Comparison::failed, this,
          [this](const QString& cause) { tell(this, "Cannot open the model", cause); });
  connect(&comparison_, &Comparison::compared, this, [this](const GazeSample& own, const GazeSample& other) {
    for (GazeCanvas* canvas : {own_canvas_, other_canvas_}) canvas->set_screen(session_.profile().rig.screen_px);
    own_canvas_->show_sample(own);
    other_canvas_->show_sample(other);
  });
}

void ModelsWindow::make_layout() {
  auto* budget_row = new QHBoxLayout;
  budget_row->setSpacing(10);
  budget_row->addWidget(make_label("LiteGaze budget", "faint"));
  budget_row->addWidget(budget_, 1);
  budget_row->addWidget(budget_text_);
  budget_text_->setFixedWidth(150);
  const auto plot_of = [](const char* name, const Plot& plot) {
    return new Sketch(name, {380, 220},
                      [&plot](QPainter& painter, const QRectF& area) { plot.paint(painter, area, Theme::current()); });
  };
  charts_ = new QFrame;
  charts_->setProperty("role", "card");
  auto* charts = new QGridLayout(charts_);
  charts->setContentsMargins(14, 10, 14, 8);
  charts->addWidget(new Sketch("Architecture", {700, 122},
                               [this](QPainter& painter, const QRectF& area) {
                                 paint_architecture(painter, area, session_.model().model.graph, Theme::current());
                               }),
                    0, 0, 1, 2);
  charts->addWidget(plot_of("Error against FLOPS", by_flops_), 1, 0);
  charts->addWidget(plot_of("Error against latency", by_latency_), 1, 1);
  charts->setRowStretch(1, 1);

  auto* layout = new QGridLayout(this);
  layout->setHorizontalSpacing(14);
  layout->addLayout(budget_row, 0, 0);
  layout->addLayout(picker_row({{"Compare with", other_}}), 0, 1);
  layout->addWidget(own_title_, 1, 0);
  layout->addWidget(other_title_, 1, 1);
  layout->addWidget(own_canvas_, 2, 0);
  layout->addWidget(other_canvas_, 2, 1);
  layout->addWidget(charts_, 3, 0, 1, 2);
  for (const int column : {0, 1}) layout->setColumnStretch(column, 1);
  layout->setRowStretch(2, 5);
  layout->setRowStretch(3, 6);
  resize(QSize(1180, 860).boundedTo(screen()->availableSize()));
}

void ModelsWindow::show_model() {
  const Model& model = session_.model().model;
  own_title_->setText(caption_of(model) + " · tracking");
  const bool litegaze = SubnetChoice::of(model.graph).has_value();
  const double flops = millions(model.graph);
  // The slider stays where the user left it, as a budget is a little more than its network.
  if (litegaze && !budget_->isSliderDown() && model.name != "litegaze:" + std::to_string(budget_->value()) + "M") {
    const QSignalBlocker quiet(budget_);
    budget_->setValue(static_cast<int>(std::ceil(flops)));
  }
  budget_text_->setText(litegaze ? QString("%1M FLOPS").arg(budget_->value()) : "Drag to use it");
  by_flops_ = make_plot(false);
  by_latency_ = make_plot(true);
  charts_->update();
}

Plot ModelsWindow::make_plot(bool by_latency) const {
  Plot plot{by_latency ? "Milliseconds per frame on this machine" : "Millions of FLOPS", "Error, synthetic faces (°)"};
  if (by_latency && !timings_) return {"Timing the networks…", plot.y_title, {}, QRectF(0, 0, 10, 10)};
  const auto cost = [&](const Graph& graph) {
    return by_latency && timings_ ? timings_->correction * timings_->estimate(graph) : millions(graph);
  };
  const Survey& survey = LiteGazeFamily::shipped().survey();
  Plot::Series random{by_latency ? "random (time estimated)" : "random networks", Plot::Style::kCloud,
                      Theme::current().faint};
  for (const auto& [choice, error_deg] : survey.measured)
    random.points.emplaceBack(cost(sub_network(choice).graph), error_deg);
  Plot::Series named{"searched", Plot::Style::kLine, Theme::current().accent};
  for (size_t i = 0; i < survey.named.size(); ++i) {
    const MeasuredSubnet& found = survey.named[i].found;
    named.points.emplaceBack(by_latency && timings_ ? timings_->named_ms[i] : cost(sub_network(found.choice).graph),
                             found.error_deg);
    named.labels << QString::fromStdString(survey.named[i].name).section('-', 1);
  }
  plot.series = {random, named};
  const Model& model = session_.model().model;
  const auto choice = SubnetChoice::of(model.graph);
  if (!choice || !model.name.starts_with("litegaze")) return plot;
  const qsizetype place = named.labels.indexOf(QString::fromStdString(model.name).section('-', 1));
  plot.series.push_back(
      {place < 0 ? "in use (predicted)" : "in use",
       Plot::Style::kRing,
       Theme::current().warning,
       {place < 0 ? QPointF(cost(model.graph), survey.predictor.error_deg(*choice)) : named.points[place]}});
  return plot;
}

void ModelsWindow::time_networks() {
  constexpr int kRuns = 25;  // Tracking goes on, and spoils some.
  const auto measure = [hardware = session_.hardware()] {
    Timings timings{LatencyEstimate(hardware)};
    std::vector<double> ratios;
    for (const Survey::Named& named : LiteGazeFamily::shipped().survey().named) {
      const Graph graph = sub_network(named.found.choice).graph;
      ratios.push_back(timings.named_ms.emplace_back(measure_latency_ms(graph, hardware, kRuns)) /
                       timings.estimate(graph));
    }
    timings.correction = median(ratios);
    return timings;
  };
  const auto show = [this](Timings timings) {
    timings_ = std::move(timings);
    by_latency_ = make_plot(true);
    charts_->update();
    setProperty("timed", true);
  };
  timer_.start(measure, show, [this](const QString& cause) { tell(this, "Cannot time the networks", cause); });
}

void ModelsWindow::showEvent(QShowEvent* /*event*/) {
  comparison_.set_model(other_->currentData().toString().toStdString());
  if (!timings_) time_networks();
}

void ModelsWindow::hideEvent(QHideEvent* /*event*/) { comparison_.stop(); }

}  // namespace gazemap::ui
