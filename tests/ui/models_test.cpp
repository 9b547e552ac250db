#include <QSettings>

#include "tests/support/window.h"
#include "ui/models/models_window.h"

namespace gazemap::test {
namespace {

using ModelsView = WindowTest;

TEST_F(ModelsView, TheSliderSwapsTheNetworkWhileTrackingGoesOn) {
  open({.tracker = {.device = Device::kCpu}});
  ASSERT_TRUE(state_becomes("Tracking"));
  EXPECT_EQ(find<QLabel>("device").text(), "CPU");
  action("Models").trigger();
  auto& view = find<ui::ModelsWindow>();
  ASSERT_TRUE(
      eventually([&] { return view.property("timed").toBool() && find<ui::GazeCanvas>("other_canvas").sample(); }));
  keep_picture(view, "models-heatmap");

  int tracked_meanwhile = 0;
  const ui::Session& session = window_->session();
  QObject::connect(&session, &ui::Session::sampled, &view,
                   [&] { tracked_meanwhile += session.model().source == kDefaultModel ? 1 : 0; });
  for (const int budget : {180, 150, 104}) view.findChild<QSlider*>()->setValue(budget);
  ASSERT_TRUE(eventually([&] { return session.model().source == "litegaze:104M"; }));
  EXPECT_GE(tracked_meanwhile, 3);
  EXPECT_THAT(session.model().model.graph.flops(), testing::AllOf(testing::Gt(88'400'000), testing::Le(104'000'000)));
  EXPECT_THAT(find<QComboBox>("model").currentText().toStdString(), testing::StartsWith("litegaze "));
  EXPECT_EQ(QSettings().value("model"), "litegaze:104M");

  show(looking_at({1300, 700}));
  const auto& own = find<ui::GazeCanvas>("own_canvas").sample();
  const auto& other = find<ui::GazeCanvas>("other_canvas").sample();
  const auto follows = [](const std::optional<GazeSample>& sample) {
    return sample && sample->gaze && sample->gaze->map.point_px.x > 1100;
  };
  ASSERT_TRUE(eventually([&] { return follows(own) && follows(other); }));
  EXPECT_EQ(own.value().frame.index, other.value().frame.index);
  EXPECT_NE(own.value().gaze.value().map.point_px, other.value().gaze.value().map.point_px);
  keep_picture(view, "models");
}

}  // namespace
}  // namespace gazemap::test
