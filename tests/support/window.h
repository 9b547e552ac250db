#pragma once

#include <gmock/gmock.h>

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QTest>
#include <atomic>
#include <opencv2/imgproc.hpp>
#include <thread>

#include "tests/support/faces.h"
#include "tests/support/files.h"
#include "ui/common/gaze_canvas.h"
#include "ui/live/main_window.h"

namespace gazemap::test {

/// The real window, with a rendered person in front of its camera.
class WindowTest : public testing::Test {
 protected:
  /// This portrait looks a little past its camera, so every model reads it about 9 degrees off until calibrated.
  static constexpr double kUncalibratedPx = 400;

  enum class Camera : std::uint8_t { kWorking, kUnplugged, kFrozen };

  void open(ui::WindowOptions options = {}) {
    options.rig_given = true;
    options.factory = [this](const ui::Source& wanted) -> std::unique_ptr<FrameSource> {
      if (wanted.kind != ui::Source::Kind::kCamera) return paced(open_source(wanted.address));
      return std::make_unique<RenderedCamera>(*this);
    };
    window_.reset();
    window_ = std::make_unique<ui::MainWindow>(options);
    window_->show();
  }

  void show(const synth::Scene& scene) {
    const std::scoped_lock lock(mutex_);
    scene_ = scene;
  }

  template <typename Widget>
  Widget& find(const char* name = nullptr) const {
    auto* widget = window_->findChild<Widget*>(QString(name));
    if (widget == nullptr) throw std::logic_error("the window has no such widget");
    return *widget;
  }

  QAction& action(const QString& text) const {
    for (QAction* candidate : window_->findChildren<QAction*>()) {
      if (candidate->iconText().startsWith(text)) return *candidate;
    }
    throw std::logic_error("the window has no such action");
  }

  static bool eventually(const std::function<bool()>& condition) { return QTest::qWaitFor(condition, 40'000); }
  bool state_becomes(const QString& title) const {
    return eventually([&] { return find<QLabel>("state").text() == title; });
  }
  bool gaze_nears(cv::Point2d target_px, double within_px) const {
    return eventually([&] {
      const auto& sample = find<ui::GazeCanvas>().sample();
      return sample && sample->gaze && cv::norm(sample->gaze->map.point_px - target_px) < within_px;
    });
  }

  static void pick(QComboBox& picker, const QString& text) {
    picker.setCurrentText(text);
    ASSERT_EQ(picker.currentText(), text);
    emit picker.activated(picker.currentIndex());
  }

  /// Setting GAZEMAP_TEST_SHOTS to a folder keeps pictures of the screens that the tests pass through.
  static void keep_picture(QWidget& widget, const QString& name) {
    if (qEnvironmentVariableIsSet("GAZEMAP_TEST_SHOTS"))
      widget.grab().save(qEnvironmentVariable("GAZEMAP_TEST_SHOTS") + "/" + name + ".png");
  }

  void TearDown() override {
    camera_ = Camera::kUnplugged;
    window_.reset();
  }

  std::atomic<Camera> camera_ = Camera::kWorking;
  std::unique_ptr<ui::MainWindow> window_;

 private:
  class RenderedCamera : public FrameSource {
   public:
    explicit RenderedCamera(WindowTest& test) : test_(test) {}
    std::optional<Frame> next() override {
      do {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
      } while (test_.camera_ == Camera::kFrozen);
      if (test_.camera_ == Camera::kUnplugged) throw Error("it was unplugged");
      Frame frame = frame_of({}, index_++);
      std::unique_lock lock(test_.mutex_);
      const synth::Scene scene = test_.scene_;
      lock.unlock();
      frame.bgr = photograph(scene, index_).bgr;
      return frame;
    }

   private:
    WindowTest& test_;
    int index_ = 0;
  };

  std::mutex mutex_;
  synth::Scene scene_ = looking_at({840, 400});
};

}  // namespace gazemap::test
