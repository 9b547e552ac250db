#include "core/capture/source.h"
#include "core/imaging/image_codec.h"
#include "tests/support/files.h"

namespace gazemap::test {
namespace {

std::vector<Frame> read_all(const Path& source) {
  std::vector<Frame> frames;
  const auto opened = open_source(source);
  while (auto frame = opened->next()) frames.push_back(*frame);
  return frames;
}

TEST(Folder, ComesInNaturalOrderWithoutOtherFiles) {
  const Scratch scratch;
  for (const char* name : {"a10.png", "a9.JPG", "a9b.png", "B1.png", "é 2.bmp", "a1.png"})
    write_image(scratch / name, cv::Mat1b(4, 4, 9));
  for (const char* name : {"notes.txt", "._a1.png", "inner.png/x"}) scratch.write(name, "text");
  std::vector<std::string> names;
  for (const Frame& frame : read_all(scratch / "")) names.push_back(frame.image);
  EXPECT_THAT(names, testing::ElementsAre("a1.png", "a9.JPG", "a9b.png", "a10.png", "B1.png", "é 2.bmp"));
}

TEST(Source, NamesWhatIsWrong) {
  const Scratch scratch;
  std::string prose;
  for (int i = 0; i < 400; ++i) prose += "These are notes, not a video.\n";
  EXPECT_THAT([&] { read_all(scratch / "gone.mp4"); }, fails_with("No such file"));
  EXPECT_THAT([&] { read_all(scratch.write("empty.mp4", "")); }, fails_with("empty"));
  EXPECT_THAT([&] { read_all(scratch.write("notes.mp4", prose)); }, fails_with("not a video"));
  EXPECT_THAT([&] { read_all(scratch.write("notes.txt", prose)); }, fails_with("not a video"));
  EXPECT_THAT([&] { read_all(scratch.write("sub/notes.png", prose)); }, fails_with("not an image"));
  EXPECT_THAT([&] { read_all(scratch / ""); }, fails_with("no images"));
  EXPECT_THAT([&] { read_all("camera:63"); }, fails_with("cannot open camera 63"));
}

TEST(Video, TruncationIsToldInEveryContainer) {
  const Scratch scratch;
  for (const std::string name : {"v.mp4", "v.mkv", "v.avi", "v.mov"}) {
    make_video(scratch / name, 60, {"-s", "160x120", "-movflags", name == "v.mp4" ? "+faststart" : "-faststart"});
    EXPECT_EQ(read_all(scratch / name).size(), 60) << name;
    const std::string whole = read_file(scratch / name);
    for (const size_t percent : {30, 60, 90}) {
      EXPECT_THAT([&] { read_all(scratch.write("cut" + name, whole.substr(0, whole.size() * percent / 100))); },
                  fails_with("truncated"))
          << name << " at " << percent;
    }
  }
}

TEST(Video, TimesAreItsOwnAtAVariableRate) {
  const Scratch scratch;
  make_video(scratch / "v.mkv", 6, {"-vf", "setpts=N*N/10/TB", "-fps_mode", "passthrough"});
  const auto frames = read_all(scratch / "v.mkv");
  ASSERT_EQ(frames.size(), 6);
  for (int i = 0; i < 6; ++i) EXPECT_NEAR(frames[i].time_s, i * i / 10.0, 0.002);
}

TEST(Video, APhonesRotationIsUndone) {
  const Scratch scratch;
  make_video(scratch / "upright.mp4", 1);
  make_video(scratch / "side.mp4", 1, {"-vf", "transpose=clock"});
  run_program(GAZEMAP_FFMPEG,
              {"-display_rotation", "90", "-i", scratch / "side.mp4", "-c", "copy", scratch / "phone.mp4"});
  const cv::Mat3b upright = read_all(scratch / "upright.mp4").at(0).bgr;
  EXPECT_LT(cv::norm(read_all(scratch / "phone.mp4").at(0).bgr, upright, cv::NORM_L1 | cv::NORM_RELATIVE), 0.03);
}

TEST(Video, PacingHoldsFramesBack) {
  const Scratch scratch;
  make_video(scratch / "v.mp4", 10, {"-s", "160x120"});
  const auto source = paced(open_source(scratch / "v.mp4"));
  const auto start = Clock::now();
  while (const auto frame = source->next())
    EXPECT_GE(std::chrono::duration<double>(frame->arrived - start).count(), frame->time_s);
}

}  // namespace
}  // namespace gazemap::test
