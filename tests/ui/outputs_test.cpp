#include <QApplication>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QSettings>

#include "core/imaging/image_codec.h"
#include "tests/support/open_gaze.h"
#include "tests/support/window.h"
#include "ui/calibration/target_run.h"
#include "ui/common/screen_frame.h"
#include "ui/outputs/overlay.h"
#include "ui/replay/replay_window.h"

namespace gazemap::test {
namespace {

QWidget* top_level(const QString& title) {
  for (QWidget* widget : QApplication::topLevelWidgets()) {
    if (widget->windowTitle() == title && widget->isVisible()) return widget;
  }
  return nullptr;
}

/// The centre of what is painted, in device pixels.
cv::Point2d painted_centre(QWidget& widget) {
  QImage picture = widget.grab().toImage().convertToFormat(QImage::Format_Grayscale8);
  const cv::Moments moments =
      cv::moments(cv::Mat(picture.height(), picture.width(), CV_8U, picture.bits(), picture.bytesPerLine()));
  return cv::Point2d(moments.m10, moments.m01) / moments.m00;
}

TEST_F(WindowTest, TheOverlayIsRightOnAnyMonitorAtAnyScaling) {
  open();
  action("Dot").trigger();
  for (const auto& [name, size_px] :
       {std::pair{"Main", cv::Size(1680, 1050)}, {"At150", {1920, 1080}}, {"At200", {2560, 1600}}}) {
    action(name).trigger();
    const auto& sample = find<ui::GazeCanvas>().sample();
    ASSERT_TRUE(eventually([&] {
      return top_level("gazemap overlay") && sample && sample->gaze && sample->gaze->map.screen_px == size_px;
    })) << name;
    QWidget& overlay = *top_level("gazemap overlay");
    EXPECT_EQ(overlay.screen()->name(), name);
    EXPECT_EQ(overlay.geometry(), overlay.screen()->geometry());
    EXPECT_LT(cv::norm(painted_centre(overlay) - sample.value().gaze.value().map.point_px), 2) << name;
    // The person still looks at the same spot: the canvas's (840, 400).
    EXPECT_TRUE(
        gaze_nears({size_px.width / 2.0, size_px.height * 400 / 1050.0}, kUncalibratedPx * size_px.height / 1050));
  }
  camera_ = Camera::kFrozen;
  ASSERT_TRUE(state_becomes("Waiting for pictures"));
  EXPECT_TRUE(std::isnan(painted_centre(*top_level("gazemap overlay")).x));
}

TEST_F(WindowTest, TheCaptureWindowShowsEachStyleOnBlack) {
  open();
  action("Capture window").trigger();
  ASSERT_TRUE(state_becomes("Tracking"));
  QWidget& capture = *top_level("gazemap capture");
  std::vector<QImage> pictures;
  for (const char* style : {"Heat map", "Regions", "Dot"}) {
    action(style).trigger();
    keep_picture(capture, QString("capture ") + style);
    EXPECT_EQ(std::ranges::count(pictures, capture.grab().toImage()), 0);
    EXPECT_EQ(pictures.emplace_back(capture.grab().toImage()).pixelColor(2, 590), Qt::black);
  }
}

TEST(Overlay, SaysWhatToDoOnWayland) {
  EXPECT_THAT(ui::Overlay::obstacle("wayland-egl").toStdString(), testing::HasSubstr("QT_QPA_PLATFORM=xcb"));
}

// Run by its own ctest entry, under Xvfb with a window manager.
class UnderX11 : public WindowTest {
 protected:
  void SetUp() override {
    if (QGuiApplication::platformName() != "xcb") GTEST_SKIP() << "needs an X server of its own";
  }
};

TEST_F(UnderX11, TheOverlayNeedsACompositorAndLetsClicksThrough) {
  open();
  action("Show on the desktop").trigger();
  EXPECT_EQ(top_level("gazemap overlay"), nullptr);
  EXPECT_TRUE(find<QMessageBox>().text().contains("Capture window"));
  find<QMessageBox>().close();

  const auto compositor = start_program("xcompmgr", {});
  ASSERT_TRUE(eventually([] { return ui::Overlay::obstacle().isEmpty(); }));
  action("Heat map").trigger();
  action("Show on the desktop").trigger();
  // The button comes later, and so would be on top of an ordinary window.
  QPushButton below;
  below.setStyleSheet("background: #0000ff; border: none");
  int clicks = 0;
  QObject::connect(&below, &QPushButton::clicked, [&] { ++clicks; });
  below.showMaximized();
  ASSERT_TRUE(QTest::qWaitForWindowExposed(&below));
  const auto& sample = find<ui::GazeCanvas>().sample();
  QPoint gaze;
  ASSERT_TRUE(eventually([&] {
    if (!sample || !sample->gaze) return false;
    gaze = QPointF(sample->gaze->map.point_px.x, sample->gaze->map.point_px.y).toPoint();
    const QImage desktop = below.screen()->grabWindow().toImage();
    return desktop.pixelColor(gaze).green() > 90 && desktop.pixelColor(gaze).blue() > 90 &&
           desktop.pixelColor(30, 700) == Qt::blue;
  }));
  run_program("xdotool", {"mousemove", std::to_string(gaze.x()), std::to_string(gaze.y()), "click", "1"});
  EXPECT_TRUE(eventually([&] { return clicks == 1; }));
  compositor->kill();
  compositor->waitForFinished();
}

TEST_F(WindowTest, RecordsStimuliThenReplaysAndMeasuresThem) {
  const Scratch scratch;
  write_image(scratch / "1.png", cv::Mat3b(50, 80, cv::Vec3b(200, 0, 0)));
  write_image(scratch / "2.png", cv::Mat3b(50, 80, cv::Vec3b(0, 0, 200)));
  show(looking_at({400, 400}));
  open({.recording = {.stimuli = find_stimuli(scratch / "")}});
  ASSERT_TRUE(gaze_nears({400, 400}, kUncalibratedPx));
  EXPECT_FALSE(std::filesystem::exists(ui::recordings_folder()));
  int samples = 0;
  const auto counting = QObject::connect(&window_->session(), &ui::Session::sampled, [&] { ++samples; });
  action("Start recording").trigger();
  ASSERT_TRUE(eventually([&] { return window_->isFullScreen() && samples > 20; }));
  EXPECT_EQ(find<ui::GazeCanvas>().grab().toImage().pixelColor(400, 400), QColor(0, 0, 200));  // No map draws the eye.
  action("Next image").trigger();
  show(looking_at({1300, 400}));
  ASSERT_TRUE(eventually([&] { return samples > 45; }));
  QObject::disconnect(counting);
  action("Next image").trigger();
  EXPECT_FALSE(window_->isFullScreen());

  action("Replay the last").trigger();
  auto& view = find<ui::ReplayView>();
  ASSERT_TRUE(eventually([&] { return view.isEnabled(); }));
  EXPECT_LT(view.scene().gaze.value().map.point_px.x, 800);
  EXPECT_TRUE(view.scene().video.isNull());
  QTest::keyClick(&find<ui::Timeline>(), Qt::Key_End);
  EXPECT_GT(view.scene().gaze.value().map.point_px.x, 1000);
  EXPECT_EQ(view.scene().background.pixelColor(0, 0), QColor(200, 0, 0));

  const ui::ScreenFrame frame({1680, 1050}, view.rect());
  for (const double left_px : {10, 850}) {
    QTest::mousePress(&view, Qt::LeftButton, {}, frame.map({left_px, 30}).toPoint());
    QTest::mouseRelease(&view, Qt::LeftButton, {}, frame.map({left_px + 820, 1020}).toPoint());
  }
  const auto dwell_s = [&](int row) { return find<ui::AreaTable>().item(row, 5)->text().chopped(2).toDouble(); };
  EXPECT_GT(dwell_s(1), 3 * dwell_s(0));
  keep_picture(find<ui::ReplayWindow>(), "replay");
  pick(find<QComboBox>("view"), "Heat map");
  pick(find<QComboBox>("image"), "1.png");
  EXPECT_GT(dwell_s(0), 3 * dwell_s(1));
  EXPECT_GT(view.scene().background.pixelColor(500, 600).green(), 60);
}

TEST_F(WindowTest, AnOpenGazeClientCalibratesOnTheWindowsTargets) {
  const int port = free_port();
  const cv::Point2d bias_px(-60, 0);  // On top of the portrait's own.
  open({.streams = {std::format("opengaze:{}", port)}});
  ASSERT_TRUE(state_becomes("Tracking"));
  for (QWidget* widget : QApplication::topLevelWidgets()) {
    if (auto* targets = qobject_cast<ui::TargetView*>(widget)) {
      QObject::connect(targets, &ui::TargetView::target_shown,
                       [&](cv::Point2d target_px) { show(looking_at(target_px + bias_px)); });
    }
  }
  OpenGazePeer peer(port);
  peer.ask("SET", "CALIBRATE_RESET");
  peer.ask("SET", "CALIBRATE_SHOW", "STATE=\"1\"");
  peer.ask("SET", "CALIBRATE_START", "STATE=\"1\"");
  EXPECT_EQ(OpenGazePeer::field(peer.await("<CAL ID=\"CALIB_START_PT\" PT=\"2\""), "CALX"), 0.85);
  EXPECT_NE(top_level("gazemap calibration"), nullptr);
  const QString result = peer.await("<CAL ID=\"CALIB_RESULT\"");
  EXPECT_NEAR(OpenGazePeer::field(result, "LX2"), 0.85, 0.08);
  EXPECT_EQ(OpenGazePeer::field(peer.ask("GET", "CALIBRATE_RESULT_SUMMARY"), "VALID_POINTS"), 5);
  peer.ask("SET", "CALIBRATE_SHOW", "STATE=\"0\"");
  show(looking_at(cv::Point2d(700, 500) + bias_px));
  EXPECT_TRUE(gaze_nears({700, 500}, 80));
  EXPECT_TRUE(eventually([&] {
    return !top_level("gazemap calibration") && find<QComboBox>("profile").currentText() == "Unsaved calibration";
  }));
}

TEST_F(WindowTest, StreamsAreOffAndLslAsksFirst) {
  open();
  for (const char* name : {"Open Gaze", "OptiKey", "Lab Streaming"}) EXPECT_FALSE(action(name).isChecked());
  action("Lab Streaming").trigger();
  EXPECT_TRUE(find<QMessageBox>().text().contains("every network interface"));
  QTest::mouseClick(find<QMessageBox>().button(QMessageBox::Cancel), Qt::LeftButton);
  EXPECT_FALSE(action("Lab Streaming").isChecked());
}

TEST_F(WindowTest, TheGuideTicksItsStepsAndSettingsAreRemembered) {
  open();
  ASSERT_TRUE(eventually([&] { return find<QLabel>("step2").text().startsWith("✓"); }));
  EXPECT_TRUE(find<QLabel>("step3").text().startsWith("3"));
  keep_picture(*window_, "guide");
  QTest::mouseClick(&find<QPushButton>("close_guide"), Qt::LeftButton);
  for (const char* choice : {"Light", "Dot"}) action(choice).trigger();
  open();
  EXPECT_FALSE(find<QLabel>("step1").isVisible());
  for (const char* choice : {"Light", "Dot"}) EXPECT_TRUE(action(choice).isChecked());
}

}  // namespace
}  // namespace gazemap::test
