#include <QMessageBox>

#include "tests/support/datasets.h"
#include "tests/support/window.h"
#include "ui/common/screen_frame.h"
#include "ui/datasets/collection_window.h"
#include "ui/datasets/datasets_window.h"
#include "ui/datasets/training_dialog.h"

namespace gazemap::test {
namespace {

class DatasetsView : public WindowTest {
 protected:
  static QPushButton& button(const QWidget& parent, const QString& text) {
    for (QPushButton* candidate : parent.findChildren<QPushButton*>()) {
      if (candidate->text().startsWith(text) && candidate->isVisible()) return *candidate;
    }
    throw std::logic_error("no such button shows");
  }

  ui::DatasetsWindow& open_view() {
    open();
    action("Datasets").trigger();
    auto& view = find<ui::DatasetsWindow>();
    view.open(folder_);
    EXPECT_TRUE(summary_has(QString::fromStdString(folder_.string())));
    return view;
  }

  bool summary_has(const QString& text) const {
    return eventually([&] { return find<QLabel>("summary").text().contains(text); });
  }

  ui::CollectionWindow& consent_as(const QString& id) {
    button(find<ui::DatasetsWindow>(), "Collect").click();
    auto& collection = find<ui::CollectionWindow>();
    QTest::keyClicks(collection.findChild<QLineEdit*>("participant"), id);
    EXPECT_FALSE(button(collection, "Continue").isEnabled());
    collection.findChild<QCheckBox*>()->click();
    keep_picture(collection, "consent");
    button(collection, "Continue").click();
    return collection;
  }

  void start_recording() {
    ASSERT_TRUE(eventually([&] { return find<QPushButton>("start").isEnabled(); }));
    keep_picture(find<ui::CollectionWindow>(), "break");
    find<QPushButton>("start").click();
  }

  /// The rendered face turns to the target, and then the mouse goes there.
  void click_target(cv::Point2d miss_px = {}) {
    auto& canvas = find<ui::ClickCanvas>();
    const cv::Point2d target_px = canvas.scene().target_px;
    show(looking_at(target_px));
    const Clock::time_point turned = Clock::now();
    int frames = 0;
    QObject listener;
    QObject::connect(&window_->session(), &ui::Session::sampled, &listener, [&](const GazeSample& sample) {
      frames += sample.gaze && sample.frame.captured() > turned + std::chrono::milliseconds(150) ? 1 : 0;
    });
    ASSERT_TRUE(eventually([&] { return frames >= 2; }));
    QTest::mouseClick(&canvas, Qt::LeftButton, {},
                      ui::ScreenFrame({1680, 1050}, canvas.rect()).map(target_px + miss_px).toPoint());
    frames = 0;
    ASSERT_TRUE(eventually([&] { return !canvas.isVisible() || canvas.scene().target_px != target_px || frames > 3; }));
  }

  void collect_until(const std::string& id, int clicks) {
    while (std::ssize(load_participant(folder_, id).samples) < 3L * clicks && !HasFatalFailure()) click_target();
  }

  void leave(ui::CollectionWindow& collection) {
    collection.close();
    ASSERT_TRUE(eventually([&] { return window_->findChild<ui::CollectionWindow*>() == nullptr; }));
  }

  Scratch scratch_;
  Path folder_ = scratch_ / "study";
};

TEST_F(DatasetsView, GoesFromAnEmptyFolderToATrainedModelAndAReport) {
  auto& view = open_view();
  for (const std::string id : {"p1", "p2"}) {
    auto& collection = consent_as(QString::fromStdString(id));
    start_recording();
    click_target({60, 0});
    EXPECT_THAT(find<ui::ClickCanvas>().scene().advice.toStdString(), testing::StartsWith("Missed"));
    keep_picture(collection, "target");
    collect_until(id, 15);
    leave(collection);
  }
  ASSERT_TRUE(summary_has("Participants: 2"));
  keep_picture(view, "datasets");

  button(view, "Train on my data").click();
  auto& dialog = find<ui::TrainingDialog>();
  dialog.findChild<QComboBox*>()->setCurrentText("heatmap");
  button(dialog, "Train").click();
  ASSERT_TRUE(QTest::qWaitFor([&] { return button(dialog, "Use the new").isEnabled(); }, 200'000));
  EXPECT_THAT(find<QLabel>("verdict").text().toStdString(), testing::HasSubstr("The new model is better"));
  keep_picture(dialog, "trained");
  button(dialog, "Use the new").click();
  ASSERT_TRUE(eventually([&] { return window_->session().model().source.ends_with(".gazemodel"); }));
  show(looking_at({1200, 400}));
  EXPECT_TRUE(gaze_nears({1200, 400}, kUncalibratedPx / 3));
  window_.reset();

  const Outcome outcome = gazemap({"evaluate", folder_, "--from", "heatmap", "--model", "heatmap", "--epochs", "40",
                                   "--threads", "1", "-o", scratch_ / "report"});
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  const Json report = Json::parse(read_file(scratch_ / "report/report.json"));
  EXPECT_LT(report["models"][0]["mean_deg"], 5);
  EXPECT_LT(report["models"][0]["mean_deg"], report["models"][1]["mean_deg"]);
  EXPECT_THAT(read_file(scratch_ / "report/report.html"), testing::HasSubstr("One-tailed paired t(1)"));
}

TEST_F(DatasetsView, CollectionPausesUndoesResumesAndBreaks) {
  Protocol::of_dataset(folder_, scratch_.write("p.json", R"({"format": "gazemap protocol", "version": 1, "recordings":
      [{"head": "free", "seconds": 0.1}, {"head": "still", "distance_cm": 40, "seconds": 600}]})"));
  open_view();
  auto* collection = &consent_as("p1");
  start_recording();
  collect_until("p1", 1);
  EXPECT_EQ(find<QLabel>("stage").text(), "Session 1 of 2, recording 2 of 2");
  start_recording();
  collect_until("p1", 3);
  EXPECT_EQ(find<ui::ClickCanvas>().scene().advice, "Come closer");
  ASSERT_TRUE(QTest::qWaitForWindowActive(collection));
  QTest::keyClick(collection, Qt::Key_Backspace);
  EXPECT_TRUE(load_participant(folder_, "p1").samples.back().look.excluded);
  QTest::keyClick(collection, Qt::Key_Space);
  EXPECT_TRUE(button(*collection, "Resume").isVisible());
  QTest::keyClick(collection, Qt::Key_Space);
  EXPECT_TRUE(find<ui::ClickCanvas>().isVisible());
  camera_ = Camera::kUnplugged;
  EXPECT_TRUE(eventually([&] { return !find<ui::ClickCanvas>().isVisible(); }));
  camera_ = Camera::kWorking;
  leave(*collection);

  collection = &consent_as("P1");
  EXPECT_EQ(find<QLabel>("stage").text(), "Session 1 of 2, recording 2 of 2");
  EXPECT_TRUE(button(*collection, "Resume").isVisible());
}

TEST_F(DatasetsView, ExcludesCancelsTrainingAndDeletes) {
  add_participant(folder_, "a", 45);
  add_participant(folder_, "b", 1);
  auto& view = open_view();
  ASSERT_TRUE(summary_has("Clicks: 46"));
  view.findChild<QTableView*>()->selectRow(1);
  button(view, "Exclude").click();
  EXPECT_TRUE(summary_has("Clicks: 45"));
  EXPECT_TRUE(load_participant(folder_, "a").samples.at(1).look.excluded);

  button(view, "Train on my data").click();
  auto& dialog = find<ui::TrainingDialog>();
  button(dialog, "Train").click();
  ASSERT_TRUE(eventually([&] { return dialog.findChild<QProgressBar*>()->value() > 0; }));
  button(dialog, "Cancel").click();
  ASSERT_TRUE(eventually([&] { return find<QLabel>("verdict").text().startsWith("Cancelled"); }));
  EXPECT_TRUE(std::filesystem::is_empty(scratch_ / "study models"));
  button(dialog, "Close").click();

  button(view, "Delete participant").click();
  view.findChild<QMessageBox*>()->button(QMessageBox::Yes)->click();
  EXPECT_TRUE(summary_has("Participants: 1"));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "a"));
}

}  // namespace
}  // namespace gazemap::test
