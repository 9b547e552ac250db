#include "core/synth/jobs.h"

#include <format>

#include <opencv2/imgproc.hpp>
#include <opencv2/videoio.hpp>

#include "core/base/error.h"
#include "core/synth/close_ups.h"

namespace gazemap::synth {
namespace {

constexpr double kClipRateHz = 30;

Person sitter(const FacePack& pack, const std::string& name) {
  const auto found = std::ranges::find_if(pack.heads, [&](const BakedHead& head) {
    return name.empty() ? head.held_out() && head.name.starts_with("faker") : head.name == name;
  });
  if (found == pack.heads.end() && !name.empty()) throw Error(std::format("the pack has no head named {}", name));
  return Person::as_photographed(pack.mesh, found == pack.heads.end() ? pack.heads.front() : *found);
}

cv::Point2d random_target(const Rig& rig, Random& random) {
  return {std::round(rig.screen_px.width * static_cast<double>(random.uniform(0.06F, 0.94F))),
          std::round(rig.screen_px.height * static_cast<double>(random.uniform(0.08F, 0.92F)))};
}

constexpr std::string_view kTruthColumns =
    "x,y,yaw_deg,pitch_deg,opening_mm,corner0_x_px,corner0_y_px,corner1_x_px,"
    "corner1_y_px,corner2_x_px,corner2_y_px,corner3_x_px,corner3_y_px\n";

std::string truth_cells(cv::Point2d target_px, const Scene& scene, const Rendering& rendering) {
  std::string cells =
      std::format("{:.1f},{:.1f},{:.2f},{:.2f},{:.2f}", target_px.x, target_px.y, degrees(scene.head_angles_rad[0]),
                  degrees(scene.head_angles_rad[1]), (rendering.opening_mm[0] + rendering.opening_mm[1]) / 2);
  for (const cv::Point2d corner : rendering.face.corners_px) cells += std::format(",{:.2f},{:.2f}", corner.x, corner.y);
  return cells + "\n";
}

}  // namespace

void write_samples(const FacePack& pack, const Path& folder, int count, std::uint64_t seed, const Progress& progress) {
  constexpr int kPerPerson = kCloseUpsPerPerson;
  constexpr int kPerFolder = 1000;
  create_empty_folder(folder);
  for (int first = 0; first < count; first += kPerFolder) {
    std::filesystem::create_directory(folder / std::format("{:04}", first / kPerFolder));
  }
  SampleSet set{.folder = folder, .samples = std::vector<Sample>(count)};
  const auto render_person = [&](int group) {
    Random random(seed, group);
    int i = group * kPerPerson;
    for (auto& [sample, jpeg] : render_close_ups(pack, std::min(kPerPerson, count - i), random)) {
      sample.image = std::format("{:04}/{:07}.jpg", i / kPerFolder, i);
      write_new_file(folder / sample.image, jpeg, false);
      set.samples[i++] = sample;
    }
  };
  parallel_for((count + kPerPerson - 1) / kPerPerson, render_person, [&](int done, int /*total*/) {
    if (progress) progress(std::min(count, done * kPerPerson), count);
  });
  set.save();
}

cv::Mat3b contact_sheet(const FacePack& pack, std::uint64_t seed) {
  const cv::Size grid(7, 10);
  const CropSpec tile{.size_px = {200, 90}, .eye_gap_px = 96, .between_eyes_px = {99.5, 46}};
  cv::Mat3b sheet(grid.height * tile.size_px.height, grid.width * tile.size_px.width);
  parallel_for(grid.area(), [&](int i) {
    Random random(seed, i);
    const Person person = random_person(pack, random).first;
    const Scene scene = random_close_up(pack, random);
    const cv::Point corner(i % grid.width * tile.size_px.width, i / grid.width * tile.size_px.height);
    make_crop(render(pack.mesh, person, scene, random).face, tile).copyTo(sheet(cv::Rect(corner, tile.size_px)));
  });
  return sheet;
}

void write_frames(const FacePack& pack, const Sitting& sitting, const Path& folder, int count,
                  const Progress& progress) {
  const Person person = sitter(pack, sitting.head);
  create_empty_folder(folder);
  Random desk_random(sitting.seed);
  const Scene desk = desk_scene(pack, sitting.rig, sitting.size_px, desk_random);
  std::vector<std::string> rows(count);
  const auto render_still = [&](int i) {
    Random random(sitting.seed, i + 1);
    Scene scene = desk;
    scene.head_mm += Vec3{random.normal(0, 10), random.normal(0, 6), random.normal(0, 12)};
    const cv::Point2d target_px = random_target(sitting.rig, random);
    look_at(sitting.rig, target_px, target_px, scene);
    const Rendering rendering = render(pack.mesh, person, scene, random);
    const std::string name = std::format("{:05}.jpg", i);
    write_image(folder / name, rendering.face.bgr);
    rows[i] = name + "," + truth_cells(target_px, scene, rendering);
  };
  parallel_for(count, render_still, progress);
  std::string table = std::format("image,{}", kTruthColumns);
  for (const std::string& row : rows) table += row;
  write_file(folder / "targets.csv", table);
}

void write_clip(const FacePack& pack, const Sitting& sitting, const Path& video, int frames, const Progress& progress) {
  constexpr int kFixationFrames = 36;
  constexpr int kBlinkPeriodFrames = 130;
  const Person person = sitter(pack, sitting.head);
  cv::VideoWriter writer(video.string(), cv::CAP_FFMPEG, cv::VideoWriter::fourcc('m', 'p', '4', 'v'), kClipRateHz,
                         sitting.size_px);
  if (!writer.isOpened())
    throw Error(std::format("cannot write {}: name an .mp4 file in a writable folder", video.string()));
  Random random(sitting.seed);
  const Scene desk = desk_scene(pack, sitting.rig, sitting.size_px, random);
  cv::Point2d target_px = cv::Point2d(sitting.rig.screen_px) / 2;
  cv::Point2d head_target_px = target_px;
  std::string table = std::format("frame,{}", kTruthColumns);
  const int batch = 4 * cv::getNumThreads();
  for (int first = 0; first < frames; first += batch) {
    std::vector<std::pair<Scene, cv::Point2d>> moments;
    for (int frame = first; frame < std::min(frames, first + batch); ++frame) {
      if (frame > 0 && frame % kFixationFrames == 0) target_px = random_target(sitting.rig, random);
      head_target_px += (target_px - head_target_px) * 0.12;
      const double time_s = frame / kClipRateHz;
      Scene scene = desk;
      scene.head_mm +=
          Vec3(cv::Vec3d(22 * std::sin(0.7 * time_s), 6 * std::sin(1.1 * time_s), 25 * std::sin(0.4 * time_s)));
      look_at(sitting.rig, target_px, head_target_px, scene);
      scene.expression.blink = smoothstep(4, 1.5F, static_cast<float>(std::abs(frame % kBlinkPeriodFrames - 92)));
      moments.emplace_back(std::move(scene), target_px);
    }
    std::vector<Rendering> renderings(moments.size());
    parallel_for(static_cast<int>(moments.size()), [&](int i) {
      Random noise(sitting.seed, first + i + 1);
      renderings[i] = render(pack.mesh, person, moments[i].first, noise);
    });
    for (size_t i = 0; i < moments.size(); ++i) {
      writer.write(renderings[i].face.bgr);
      table += std::format("{},{}", first + i, truth_cells(moments[i].second, moments[i].first, renderings[i]));
    }
    if (progress) progress(first + static_cast<int>(moments.size()), frames);
  }
  write_file(Path(video).replace_extension(".csv"), table);
}

}  // namespace gazemap::synth
