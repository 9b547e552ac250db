#include <matio.h>

#include "core/collection/importer.h"
#include "core/dataset/targets.h"
#include "core/imaging/image_codec.h"
#include "tests/support/datasets.h"
#include "tests/support/files.h"

namespace gazemap::test {
namespace {

class Import : public testing::Test {
 protected:
  void put_image(const Path& name, const synth::Scene& scene) {
    std::filesystem::create_directories((scratch_ / name).parent_path());
    write_image(scratch_ / name, photograph(scene).bgr);
  }

  void put_matrices(const Path& name, std::map<std::string, std::vector<double>> variables) {
    std::filesystem::create_directories((scratch_ / name).parent_path());
    mat_t* file = Mat_CreateVer((scratch_ / name).c_str(), nullptr, MAT_FT_MAT5);
    for (auto& [variable_name, values] : variables) {
      std::array<size_t, 2> dims{};
      dims.fill(std::lround(std::sqrt(values.size())));
      matvar_t* variable =
          Mat_VarCreate(variable_name.c_str(), MAT_C_DOUBLE, MAT_T_DOUBLE, 2, dims.data(), values.data(), 0);
      Mat_VarWrite(file, variable, MAT_COMPRESSION_ZLIB);
      Mat_VarFree(variable);
    }
    Mat_Close(file);
  }

  Dataset imported(const Path& source) {
    const Path folder = scratch_ / std::format("dataset{}", ++runs_);
    for (const ForeignParticipant& person : find_participants(source, {}, ""))
      Importer(folder).add(person.id, person.frames(), {});
    return Dataset::load(folder);
  }

  static void expect_labels_of(const synth::Scene& scene, const DatasetSample& sample, double within_deg) {
    EXPECT_LT(angle_between_deg(direction_of(sample.gaze), scene.target_mm - scene.head_mm), within_deg);
    EXPECT_LT(cv::norm(sample.look.rig.point_in_camera_mm(sample.look.target_px) - cv::Vec3d(scene.target_mm)), 0.1);
  }

  Scratch scratch_;
  int runs_ = 0;
};

TEST_F(Import, ATableGivesTheSameHoweverItWasSaved) {
  put_image("été/à.jpg", looking_at({300.5, 700}));
  put_image("été/b.jpg", looking_at({1400, 200}));
  const Dataset clean = imported(scratch_.write("ana.csv", "image,x,y\nété/à.jpg,300.5,700\nété/b.jpg,1400,200\n"));
  ASSERT_EQ(clean.participants.at(0).samples.size(), 2);
  expect_labels_of(looking_at({300.5, 700}), clean.participants[0].samples[0], 2);
  for (const char* text :
       {"\xEF\xBB\xBFMy study;;\r\n\r\nImage;X;Y\r\nété\\à.jpg;300,5;700\r\n;;\r\nété/b.jpg;1400;200",
        "Y\tIMAGE\tx\tParticipant\n700\t\"été/à.jpg\"\t300.5\tana\n\n200\tété/b.jpg\t1400\tana\n"}) {
    EXPECT_EQ(read_file(imported(scratch_.write("ana.csv", text)).folder / "ana/samples.csv"),
              read_file(clean.folder / "ana/samples.csv"));
  }
}

TEST_F(Import, AFaultNamesItsRowAndLeavesNothing) {
  put_image("a.jpg", looking_at({300, 700}));
  EXPECT_THAT([&] { imported(scratch_.write("t.csv", "image,x,y\na.jpg,1,1\n\ngone.jpg,1,1\n")); },
              fails_with("line 4"));
  EXPECT_THAT([&] { imported(scratch_.write("t.csv", "image,x,y\na.jpg,1700,1\n")); },
              fails_with("line 2: the target"));
  scratch_.write("bad.jpg", "text");
  EXPECT_THAT([&] { imported(scratch_.write("t.csv", "image,x,y\na.jpg,1,1\nbad.jpg,1,1\n")); },
              fails_with("bad.jpg: not an image"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch_ / "dataset3"), {}), 1);
  EXPECT_THAT([&] { imported(scratch_ / "dataset3"); }, fails_with("is not laid out as"));
}

TEST_F(Import, MpiiFaceGazeBringsItsCameraScreenAndDistance) {
  const Rig laptop{.screen_px = {1280, 800}, .screen_mm = {286, 179}, .camera_mm = {4, -9}, .camera_fov_deg = 45};
  const synth::Scene scene = looking_at({200, 600}, laptop, {20, 10, 480});
  put_image("mpii/p03/day02/0007.jpg", scene);
  const Camera& camera = scene.camera;
  put_matrices(
      "mpii/p03/Calibration/Camera.mat",
      {{"cameraMatrix", {camera.focal_px, 0, 0, 0, camera.focal_px, 0, camera.centre_px.x, camera.centre_px.y, 1}}});
  put_matrices("mpii/p03/Calibration/screenSize.mat",
               {{"width_pixel", {1280}}, {"height_pixel", {800}}, {"width_mm", {286}}, {"height_mm", {179}}});
  const std::string line =
      std::format("day02/0007.jpg 200 600 1 1 2 2 3 3 4 4 5 5 6 6 0 0 0 20 10 480 20 32 480 {} {} 0 left\r\n",
                  scene.target_mm[0], scene.target_mm[1]);
  scratch_.write("mpii/p03/p03.txt", line);
  const DatasetSample sample = imported(scratch_ / "mpii").participants.at(0).samples.at(0);
  EXPECT_EQ(sample.person, "p03");
  EXPECT_NEAR(sample.frame_camera.focal_px, camera.focal_px, 1e-3);
  EXPECT_LT(cv::norm(sample.look.rig.camera_mm - laptop.camera_mm), 0.01);
  expect_labels_of(scene, sample, 0.7);
  scratch_.write("mpii/p03/p03.txt", line + "day02/0007.jpg 200\n");
  EXPECT_THAT([&] { imported(scratch_ / "mpii/p03"); }, fails_with("p03.txt, line 2"));
}

TEST_F(Import, GazeCaptureCountsFromTheCameraWithYUp) {
  const Rig tablet{.screen_px = {768, 1024}, .screen_mm = {153.6, 204.8}, .camera_mm = {0, -10}};
  const std::array scenes{looking_at({84, 900}, tablet, {0, 0, 400}), looking_at({684, 100}, tablet, {0, 0, 400})};
  put_image("gc/00002/frames/00000.jpg", scenes[0]);
  put_image("gc/00002/frames/00001.jpg", scenes[1]);
  write_image(scratch_ / "gc/00002/frames/00002.jpg", cv::Mat3b(480, 640, cv::Vec3b()));
  scratch_.write("gc/00002/frames.json", R"(["00000.jpg", "00001.jpg", "00002.jpg"])");
  scratch_.write("gc/00002/dotInfo.json",
                 R"({"XPts": [84, 684, 684], "YPts": [900, 100, 100], "XCam": [-6, 6, 6], "YCam": [-19, -3, -3]})");
  scratch_.write("gc/00002/screen.json",
                 R"({"W": [768, 768, 768], "H": [1024, 1024, 1024], "Orientation": [1, 1, 1]})");
  const auto samples = imported(scratch_ / "gc").participants.at(0).samples;
  ASSERT_EQ(samples.size(), 2);  // The third shows nobody.
  for (size_t i = 0; i < 2; ++i) expect_labels_of(scenes.at(i), samples[i], 2.5);
  EXPECT_NEAR(samples[0].look.rig.screen_mm.width, 153.6, 0.01);
}

TEST(Targets, FindAnImageHoweverItsAccentsAreEncoded) {
  const Scratch scratch;
  const Path composed = scratch.write("zo\u00EB.jpg", "-");
  const Path decomposed = scratch.write("rene\u0301.jpg", "-");
  const auto targets =
      read_targets(scratch.write("t.csv", "image,x,y\nzoe\u0308.jpg,1,2\nren\u00E9.jpg,3,4\n"), {9, 9});
  EXPECT_TRUE(std::filesystem::equivalent(targets.at(0).image, composed));
  EXPECT_TRUE(std::filesystem::equivalent(targets.at(1).image, decomposed));
}

}  // namespace
}  // namespace gazemap::test
