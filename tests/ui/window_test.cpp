#include "tests/support/window.h"

#include <QApplication>
#include <QCheckBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>

#include "ui/calibration/calibration_dialog.h"
#include "ui/calibration/profile_library.h"
#include "ui/common/camera_preview.h"
#include "ui/common/screen_frame.h"
#include "ui/common/theme.h"

namespace gazemap::test {
namespace {

TEST_F(WindowTest, PaintsTheMapWhereThePersonLooks) {
  show(looking_at({1300, 300}));
  open();
  ASSERT_TRUE(gaze_nears({1300, 300}, kUncalibratedPx));
  ASSERT_TRUE(eventually(
      [&] { return find<QLabel>("latency").text().endsWith("ms") && find<QLabel>("rate").text().endsWith("fps"); }));
  for (const char* theme : {"Light", "Dark"}) {
    action(theme).trigger();
    auto& canvas = find<ui::GazeCanvas>();
    const QImage picture = canvas.grab().toImage();
    const ui::ScreenFrame frame({1680, 1050}, picture.rect());
    const QColor hot =
        picture.pixelColor(frame.map(canvas.sample().value().gaze.value().map.point_px + cv::Point2d(0, 30)).toPoint());
    EXPECT_GT(hot.green(), hot.blue() + 100);
    EXPECT_EQ(picture.pixelColor(frame.map({100, 950}).toPoint()).lightness() > 128, theme == std::string("Light"));
    keep_picture(*window_, theme);
  }
}

TEST_F(WindowTest, ShowsEachStateAndNeverAStalePoint) {
  open();
  ASSERT_TRUE(state_becomes("Tracking"));
  synth::Scene scene = looking_at({2300, 400});
  show(scene);
  ASSERT_TRUE(state_becomes("Looking off the screen"));
  keep_picture(*window_, "off-screen");
  scene.expression.blink = 1;
  show(scene);
  ASSERT_TRUE(state_becomes("Eyes closed"));
  scene.head_mm[0] = 2000;
  show(scene);
  ASSERT_TRUE(state_becomes("No face"));
  EXPECT_FALSE(find<ui::GazeCanvas>().sample().value().gaze);
  show(looking_at({840, 400}));
  ASSERT_TRUE(state_becomes("Tracking"));
  camera_ = Camera::kFrozen;
  ASSERT_TRUE(state_becomes("Waiting for pictures"));
  EXPECT_FALSE(find<ui::GazeCanvas>().sample());
}

TEST_F(WindowTest, NamesALostCameraAndResumesWhenItIsBack) {
  open();
  ASSERT_TRUE(state_becomes("Tracking"));
  camera_ = Camera::kUnplugged;
  ASSERT_TRUE(eventually([&] { return find<QLabel>("problem").isVisible(); }));
  EXPECT_TRUE(find<QLabel>("cause").text().contains("unplugged"));
  camera_ = Camera::kWorking;
  EXPECT_TRUE(state_becomes("Tracking"));
  EXPECT_TRUE(find<ui::GazeCanvas>().isVisible());
}

TEST_F(WindowTest, WithoutACameraOffersTheDemo) {
  camera_ = Camera::kUnplugged;
  open();
  ASSERT_TRUE(eventually([&] { return find<QPushButton>("demo").isVisible(); }));
  EXPECT_EQ(find<QLabel>("problem").text(), "No camera");
  QTest::mouseClick(&find<QPushButton>("demo"), Qt::LeftButton);
  EXPECT_TRUE(gaze_nears({840, 525}, 100));  // The clip's first target.
  EXPECT_TRUE(find<QComboBox>("source").currentText().contains("synthetic"));
  EXPECT_FALSE(action("Calibrate").isEnabled());
}

TEST_F(WindowTest, MirrorsThePreviewOnly) {
  show(looking_at({840, 400}, {}, {-150, 0, 540}));
  open();
  ASSERT_TRUE(gaze_nears({840, 400}, kUncalibratedPx));
  const QImage preview = find<ui::CameraPreview>().grab().toImage();
  // The face, which is redder than the wall, is in the camera's left half.
  const auto redness = [&](int percent) {
    const QColor colour = preview.pixelColor(preview.width() * percent / 100, 115);
    return colour.red() - colour.blue();
  };
  EXPECT_GT(redness(76), redness(24) + 30);
}

TEST_F(WindowTest, SwitchesModelOpensADroppedFileAndFillsTheScreen) {
  open();
  ASSERT_TRUE(state_becomes("Tracking"));
  pick(find<QComboBox>("model"), "heatmap");
  show(looking_at({200, 200}));
  EXPECT_TRUE(gaze_nears({200, 200}, kUncalibratedPx));

  action("Full screen").trigger();
  EXPECT_TRUE(eventually([&] { return find<ui::GazeCanvas>().size() == window_->size(); }));
  action("Full screen").trigger();

  const Scratch scratch;
  QMimeData dropped;
  dropped.setUrls({QUrl::fromLocalFile(scratch.write("notes.mp4", "text").c_str())});
  QDragEnterEvent enter({50, 50}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
  QDropEvent drop({50, 50}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
  QApplication::sendEvent(window_.get(), &enter);
  QApplication::sendEvent(window_.get(), &drop);
  EXPECT_TRUE(eventually([&] { return find<QLabel>("cause").text().contains("not a video"); }));
}

class CalibrationWindow : public WindowTest {
 protected:
  /// The person follows the targets, always missing them by `bias_px`.
  void follow_targets(cv::Point2d bias_px) {
    QObject::connect(&find<ui::TargetRun>(), &ui::TargetRun::target_shown,
                     [this, bias_px](cv::Point2d target_px) { show(looking_at(target_px + bias_px)); });
  }

  void run_five_points(cv::Point2d bias_px) {
    ASSERT_TRUE(eventually([&] { return action("Calibrate").isEnabled(); }));
    action("Calibrate").trigger();
    follow_targets(bias_px);
    QTest::mouseClick(&find<QPushButton>("points5"), Qt::LeftButton);
    keep_picture(find<ui::CalibrationDialog>(), "calibration-intro");
    QTest::keyClick(&find<ui::CalibrationDialog>(), Qt::Key_Return);
    EXPECT_LT(find<ui::CalibrationDialog>().grab().toImage().pixelColor(5, 5).lightness(), 25);
    ASSERT_TRUE(eventually([&] { return find<QPushButton>("save").isVisible(); }));
    keep_picture(find<ui::CalibrationDialog>(), "calibration-result");
  }

  size_t looks() const { return window_->session().profile().looks.size(); }
};

TEST_F(CalibrationWindow, SavesReloadsAndDeletesAProfile) {
  const cv::Point2d bias_px(-60, 0);  // On top of the portrait's own.
  const QString name = "../Zoë <b>";
  open();
  run_five_points(bias_px);
  EXPECT_TRUE(ui::profile_names().isEmpty());
  find<QLineEdit>().setText(name);
  QTest::keyClick(&find<QLineEdit>(), Qt::Key_Return);
  EXPECT_EQ(ui::profile_names(), QStringList{name});

  show(looking_at(cv::Point2d(600, 500) + bias_px));
  open();
  EXPECT_TRUE(gaze_nears({600, 500}, 90));
  EXPECT_EQ(find<QComboBox>("profile").currentText(), name);

  action("Delete profile").trigger();
  QTest::mouseClick(find<QMessageBox>().button(QMessageBox::Yes), Qt::LeftButton);
  EXPECT_TRUE(eventually([&] { return looks() == 0; }));
  EXPECT_TRUE(ui::profile_names().isEmpty());
}

TEST_F(CalibrationWindow, DiscardingRestoresWhatWasThere) {
  open();
  run_five_points({});
  EXPECT_GE(looks(), 5);
  QTest::keyClick(&find<ui::CalibrationDialog>(), Qt::Key_Escape);
  EXPECT_TRUE(eventually([&] { return looks() == 0; }));
}

TEST_F(CalibrationWindow, CorrectsDriftWithOnePoint) {
  open();
  ASSERT_TRUE(eventually([&] { return action("Correct drift").isEnabled(); }));
  action("Correct drift").trigger();
  follow_targets({-300, 0});
  ASSERT_TRUE(eventually([&] { return window_->findChild<ui::TargetRun*>() == nullptr; }));
  EXPECT_TRUE(gaze_nears({840, 525}, 40));
}

TEST_F(CalibrationWindow, LearnsFromClicksOnlyWhenAsked) {
  open();
  action("Full screen").trigger();
  auto& canvas = find<ui::GazeCanvas>();
  ASSERT_TRUE(eventually([&] { return canvas.size() == window_->screen()->size(); }));
  ASSERT_TRUE(gaze_nears({840, 400}, kUncalibratedPx));
  const auto click = [&] {
    QTest::mouseClick(&canvas, Qt::LeftButton, {},
                      ui::ScreenFrame({1680, 1050}, canvas.rect()).map({840, 400}).toPoint());
  };
  click();
  QTest::qWait(300);
  EXPECT_EQ(looks(), 0);
  action("Learn from clicks").trigger();
  ASSERT_TRUE(eventually([&] { return click(), looks() > 0; }));
  EXPECT_LT(cv::norm(window_->session().profile().looks[0].target_in_camera_mm - Rig().point_in_camera_mm({840, 400})),
            2);
}

TEST(CalibrationTargets, SpanTheScreenWithinThirtySeconds) {
  for (const int count : {5, 9, 16}) {
    const auto targets = calibration_targets(count, {1680, 1050});
    EXPECT_EQ(targets.size(), count);
    EXPECT_GT(cv::boundingRect(std::vector<cv::Point2f>(targets.begin(), targets.end())).area(), 0.75 * 1680 * 1050);
    EXPECT_LT(count * (TargetSequence::kSettle + TargetSequence::kHold), std::chrono::seconds(30));
  }
}

TEST(Monitor, TheCanvasTakesItsRealSize) {
  const Rig wide = ui::fitted_to_monitor({}, {600, 337.5});
  EXPECT_EQ(wide.screen_mm, cv::Size2d(540, 337.5));
  // On a 3:2 monitor the canvas starts 6.25 mm below the top.
  EXPECT_DOUBLE_EQ(ui::fitted_to_monitor({}, {300, 200}).camera_mm.y, -18.25);
  EXPECT_EQ(ui::fitted_to_monitor({}, {160, 90}), Rig());
}

}  // namespace
}  // namespace gazemap::test
