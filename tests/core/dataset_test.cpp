#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <QRegularExpression>
#include <csignal>
#include <thread>

#include "core/dataset/table.h"
#include "core/imaging/image_codec.h"
#include "tests/support/datasets.h"
#include "tests/support/files.h"

namespace gazemap::test {
namespace {

namespace fs = std::filesystem;
using Mode = ParticipantWriter::Mode;

class DatasetTest : public testing::Test {
 protected:
  std::vector<DatasetSample> samples() const { return Dataset::load(folder_).participants.at(0).samples; }

  void expect_whole_pictures() const {
    for (const DatasetSample& sample : samples()) {
      EXPECT_EQ(read_image(folder_ / sample.strip).size(), cv::Size(100, 25));
      EXPECT_FALSE(sample.face(folder_).bgr.empty());
    }
  }

  Scratch scratch_;
  Path folder_ = scratch_ / "étude 1";
  Path table_ = folder_ / "p1/samples.csv";
  std::array<SeenFace, 1> frames_{seen_looking_at({300, 700})};
};

TEST_F(DatasetTest, GivesBackWhatWasStored) {
  ParticipantWriter(folder_, "p1", Mode::kFrames).add(look_at_px({300, 700}), frames_);
  const DatasetSample sample = samples().at(0);
  const FaceImage& original = frames_[0].image;
  EXPECT_EQ(sample.look.rig, Rig());
  EXPECT_EQ(sample.look.target_px, cv::Point2d(300, 700));
  EXPECT_LT(cv::norm(sample.gaze - slope_of(Rig().point_in_camera_mm({300, 700}) - cv::Vec3d(0, 0, 540))), 1e-5);
  EXPECT_EQ(read_image(folder_ / sample.frame).size(), original.bgr.size());
  // The stored crop gives a network the same input as the frame did.
  const CropSpec spec{.size_px = {128, 128}, .eye_gap_px = 76, .between_eyes_px = {63.5, 35.5}};
  EXPECT_GT(cv::PSNR(make_crop(sample.face(folder_), spec), make_crop(original, spec)), 36);
  read_table(table_, {"corner3_x_px", "focal_px"}, [&](const TableRow& row) {
    EXPECT_NEAR(row.number(0), original.corners_px[3].x, 1e-3);
    EXPECT_EQ(row.number(1), original.camera.focal_px);
  });
}

TEST_F(DatasetTest, CropsOnlyStoresNoFrame) {
  add_participant(folder_, "p1", 1);
  EXPECT_EQ(samples().at(0).frame, "");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_ / "p1/000"), {}), 2);
}

TEST_F(DatasetTest, Version1Opens) {
  const Dataset dataset = Dataset::load(Path(GAZEMAP_TEST_DATA) / "version1.dataset");
  const DatasetSample& sample = dataset.participants.at(0).samples.at(1);
  EXPECT_EQ(std::tuple(sample.person, sample.look.click, sample.look.rig), std::tuple("demo", 2, Rig()));
  EXPECT_LT(cv::norm(sample.look.target_in_camera_mm - Rig().point_in_camera_mm(sample.look.target_px)), 1e-3);
  EXPECT_FALSE(sample.face(dataset.folder).bgr.empty());
}

TEST_F(DatasetTest, AKillLosesAtMostTheClickInFlight) {
  Random random(1);
  size_t stored = 0;
  for (int round = 0; round < 8; ++round) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    const pid_t child = fork();
    if (child == 0) {
      ParticipantWriter writer(folder_, "p1", Mode::kFrames);
      do {
        writer.add(look_at_px({300, 700}), frames_);
      } while (write(ends[1], "+", 1) == 1);
      _exit(1);
    }
    close(ends[1]);
    char mark = 0;
    ASSERT_EQ(read(ends[0], &mark, 1), 1);
    std::this_thread::sleep_for(std::chrono::microseconds(random.below(20'000)));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    for (++stored; read(ends[0], &mark, 1) == 1;) ++stored;
    close(ends[0]);
    EXPECT_THAT(samples().size(), testing::AnyOf(stored, stored + 1));
    stored = samples().size();
  }
  expect_whole_pictures();
}

TEST_F(DatasetTest, ARowCutAnywhereIsDroppedAndNoPictureIsReplaced) {
  add_participant(folder_, "p1", 3);
  const std::string whole = read_file(table_);
  const Path orphan = folder_ / samples()[2].image;
  const std::string picture = read_file(orphan);
  for (size_t size = whole.rfind('\n', whole.size() - 2) + 1; size < whole.size(); ++size) {
    fs::remove(table_);
    write_new_file(table_, {whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size)}, false);
    ASSERT_EQ(samples().size(), size + 1 < whole.size() ? 2 : 3) << size;
  }
  write_file(table_, whole.substr(0, whole.size() - 40));
  add_participant(folder_, "p1", 1, 2);
  EXPECT_EQ(samples().back().look.click, 4);
  EXPECT_EQ(samples().size(), 3);
  EXPECT_TRUE(read_file(orphan) == picture);
}

TEST_F(DatasetTest, AFullDiskLosesOnlyTheClickInFlight) {
  ParticipantWriter writer(folder_, "p1", Mode::kCrops);
  while (fs::file_size(table_) < 30'000) writer.add(look_at_px({300, 700}), frames_);  // Longer than a picture.
  const std::string before = read_file(table_);
  const auto files = [&] { return std::distance(fs::recursive_directory_iterator(folder_), {}); };
  const auto files_before = files();
  std::signal(SIGXFSZ, SIG_IGN);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  // It fills within a picture, and then within the row.
  for (const rlim_t room : {rlim_t{500}, rlim_t{before.size() + 50}}) {
    const rlimit tight{room, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
    std::string message;
    try {
      writer.add(look_at_px({300, 700}), frames_);
    } catch (const Error& error) {
      message = error.what();
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_THAT(message, testing::HasSubstr(room == 500 ? "face.jpg" : "samples.csv"));
    EXPECT_TRUE(read_file(table_) == before);
    EXPECT_EQ(files(), files_before);
  }
  const size_t count = samples().size();
  writer.add(look_at_px({300, 700}), frames_);
  EXPECT_EQ(samples().size(), count + 1);
  expect_whole_pictures();
}

TEST_F(DatasetTest, ExcludingKeepsRowsThatCameLaterAndDeletingLeavesNothing) {
  add_participant(folder_, "p1", 8);
  Participant stale = load_participant(folder_, "p1");
  add_participant(folder_, "p1", 1);
  set_excluded(folder_, stale, {1, 3}, true);
  set_excluded(folder_, stale, {1}, false);
  EXPECT_EQ(samples().size(), 9);
  EXPECT_TRUE(samples()[2].look.excluded);
  const SampleSet set = Dataset::load(folder_).for_training();
  EXPECT_EQ(set.samples.size(), 8);
  EXPECT_EQ(std::ranges::count(set.samples, true, &Sample::held_out), 1);
  EXPECT_THAT([&] { delete_participant(folder_, ".."); }, fails_with("no participant"));
  delete_participant(folder_, "p1");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_), {}), 1);
}

TEST_F(DatasetTest, ATableThatASpreadsheetSavedIsReadAndLeftAlone) {
  add_participant(folder_, "p1", 2);
  const Slope gaze = samples()[1].gaze;
  QString text = QString::fromStdString(read_file(table_));
  text.replace(',', ';').replace(QRegularExpression(R"((\d)\.(\d))"), "\\1,\\2").replace("\n", "\r\n").chop(2);
  write_file(table_, text.toStdString());
  EXPECT_EQ(samples().at(1).gaze, gaze);
  EXPECT_THAT([&] { add_participant(folder_, "p1", 1); }, fails_with("another program has saved it"));
  EXPECT_EQ(read_file(table_), text.toStdString());
}

TEST_F(DatasetTest, RefusesBadIdsOtherFoldersNewerVersionsAndASecondWriter) {
  const ParticipantWriter first(folder_, "José", Mode::kCrops);
  EXPECT_EQ(participant_id(folder_, " JOSÉ "), "José");
  for (const char* id : {"", "../x", "a/b", "=1+1", "-x", ".hidden", "a b"}) {
    EXPECT_THAT([&] { participant_id(folder_, id); }, fails_with("cannot be a participant's ID"));
  }
  EXPECT_THAT([&] { add_participant(folder_, "José", 1); }, fails_with("another window"));
  EXPECT_THAT([&] { Dataset::create(scratch_ / ""); }, fails_with("not empty"));
  write_file(folder_ / "dataset.json", R"({"format": "gazemap dataset", "version": 2})");
  EXPECT_THAT([&] { Dataset::load(folder_); }, fails_with("newer gazemap"));
}

}  // namespace
}  // namespace gazemap::test
