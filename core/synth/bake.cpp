#include "core/synth/bake.h"

#include <format>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/photo.hpp>
#include <set>

#include "core/base/error.h"
#include "core/synth/fit.h"
#include "core/synth/iris_fit.h"
#include "core/synth/raster.h"
#include "core/synth/texture.h"

namespace gazemap::synth {
namespace {

cv::Mat3b cut_texture(const cv::Mat3b& photo, const Fit& fit, const TextureLayout& layout) {
  const double scale = layout.px_per_mm * fit.mm_per_side / static_cast<float>(photo.cols);
  cv::Mat3b source = photo.clone();
  if (scale < 0.8) cv::GaussianBlur(photo, source, {}, 0.4 / scale);
  const auto shift = [&](double origin_px, double origin, int side) {
    return origin_px - scale * (origin * side - 0.5);
  };
  const cv::Matx23d texture_from_photo(scale, 0, shift(layout.origin_px.x, fit.origin[0], photo.cols), 0, scale,
                                       shift(layout.origin_px.y, fit.origin[1], photo.rows));
  cv::Mat3b texture;
  cv::warpAffine(source, texture, texture_from_photo, layout.size_px, cv::INTER_CUBIC, cv::BORDER_REPLICATE);
  return texture;
}

/// The colour at a share of the way from the darkest masked pixel to the brightest.
Colour ranked_colour(const cv::Mat3b& texture, const cv::Mat& mask, float rank) {
  std::vector<cv::Point> points;
  cv::findNonZero(mask, points);
  if (points.empty()) throw Error("its eyes are closed");
  std::vector<Colour> colours;
  for (const cv::Point point : points) colours.push_back(to_linear(texture(point)));
  std::ranges::sort(colours, {}, luminance);
  const auto at = [&](float share) { return static_cast<int>(share * static_cast<float>(colours.size())); };
  const cv::Scalar mean = cv::mean(cv::Mat(colours).rowRange(at(rank - 0.1F), at(rank + 0.1F) + 1));
  return cv::Vec3d(mean[0], mean[1], mean[2]);
}

/// Places the eyeballs, takes their colours, and paints the photographed ones out of `texture`.
void bake_eyes(const HeadModel& model, const Portrait& portrait, const Fit& fit, cv::Mat3b& texture, BakedHead& head) {
  constexpr float kPupilBiasMm = 0.42F;      // The landmark model puts pupils this far below the London set's own.
  constexpr float kCentreBehindLidsMm = 12;  // The lid margins rest on the eyeball.
  constexpr int kFractionBits = 4;
  const auto fixed_px = [](const Vec3& in_photo) {
    return cv::Point(kFaceTexture.to_px(in_photo) * (1 << kFractionBits));
  };
  const auto posed = [&](int vertex) { return fit.photo_from_head * fit.vertices[vertex]; };
  cv::Mat1b openings(texture.size(), 0);
  cv::Mat1b irises = openings.clone();
  cv::Mat1b near_irises = openings.clone();
  cv::Mat1b lid_skin = openings.clone();
  const auto disc = [&](cv::Mat1b& mask, const Vec3& centre, float radius_mm, int value) {
    cv::circle(mask, fixed_px(centre), cvRound(radius_mm * kFaceTexture.px_per_mm * (1 << kFractionBits)), value,
               cv::FILLED, cv::LINE_8, kFractionBits);
  };
  Irises guess;
  for (size_t eye = 0; eye < 2; ++eye) {
    const Lids& lids = model.mesh.lids.at(eye);
    std::vector<cv::Point> outline;
    for (const int vertex : lids.upper) outline.push_back(fixed_px(posed(vertex)));
    std::ranges::reverse(outline);
    for (const int vertex : lids.lower) outline.push_back(fixed_px(posed(vertex)));
    cv::fillPoly(openings, std::vector{outline}, 255, cv::LINE_8, kFractionBits);
    disc(lid_skin, posed(lids.upper_middle()) + Vec3(0, 5, 0), 3, 255);
    disc(lid_skin, posed(lids.lower_middle()) - Vec3(0, 5, 0), 3, 255);

    const int first = kPupilLandmarks.at(eye);
    const auto landmark = [&](int offset) { return fit.landmark_in_photo(portrait.landmarks.at(first + offset)); };
    Vec3& centre = guess.centres_mm.at(eye) = landmark(0) + Vec3(0, kPupilBiasMm, 0);
    centre[2] = (posed(lids.upper_middle())[2] + posed(lids.lower_middle())[2]) / 2 - kCentreBehindLidsMm;
    guess.radius_mm += std::abs(landmark(1)[0] - landmark(3)[0]) / 4;
  }
  const Irises found = fit_irises(texture, openings, guess);
  head.iris_radius_mm = found.radius_mm;
  for (size_t eye = 0; eye < 2; ++eye) {
    const Vec3& centre = found.centres_mm.at(eye);
    head.eye_centres_mm.at(eye) = fit.photo_from_head.t() * centre;
    disc(irises, centre, 0.8F * found.radius_mm, 255);
    disc(irises, centre, 0.4F * found.radius_mm, 0);
    disc(near_irises, centre, 1.15F * found.radius_mm, 255);
  }
  head.iris = ranked_colour(texture, irises & openings, 0.45F);
  head.sclera = ranked_colour(texture, openings & ~near_irises, 0.8F);
  head.lid = ranked_colour(texture, lid_skin, 0.55F);
  cv::inpaint(texture, openings, texture, 2, cv::INPAINT_TELEA);
}

/// The skull's depth towards the photographer, or `beside_mm` where it is not.
cv::Mat1f skull_depth(const HeadModel& model, const Fit& fit, const TextureLayout& layout, float beside_mm) {
  Vertices projected;
  for (const Vec3& vertex : fit.vertices) {
    const Vec3 in_photo = fit.photo_from_head * vertex;
    const cv::Point2f px = layout.to_px(in_photo);
    projected.emplace_back(px.x, px.y, -in_photo[2]);
  }
  Raster raster(layout.size_px);
  raster.draw(projected, model.skull);
  cv::Mat1f depth(layout.size_px);
  for (int y = 0; y < depth.rows; ++y) {
    for (int x = 0; x < depth.cols; ++x) depth(y, x) = std::max(beside_mm, -raster.at(x, y).depth_mm);
  }
  return depth;
}

/// Separates the person from the photo's background, starting from where heads and shoulders usually are.
cv::Mat1b cut_out_person(const cv::Mat3b& surround) {
  constexpr int kShrink = 2;
  cv::Mat3b small;
  cv::resize(surround, small, surround.size() / kShrink, 0, 0, cv::INTER_AREA);
  cv::Mat1b labels(small.size());
  for (int y = 0; y < labels.rows; ++y) {
    for (int x = 0; x < labels.cols; ++x) {
      const cv::Point2f mm = kSurroundTexture.to_mm(cv::Point(x, y) * kShrink);
      const float head = std::hypot(mm.x / 90, (mm.y + 2) / 128);
      const float below_shoulders_mm = -135 - 0.33F * std::abs(mm.x) - mm.y;
      const bool chest = mm.y < 0 && (std::abs(mm.x) < 40 || (below_shoulders_mm > 50 && std::abs(mm.x) < 140));
      const bool hair = std::hypot(mm.x / 60, (mm.y - 50) / 55) < 1;
      if (head < 0.72F || chest || hair) {
        labels(y, x) = cv::GC_FGD;
      } else if (head < 1 || (below_shoulders_mm > 0 && std::abs(mm.x) < 220)) {
        labels(y, x) = cv::GC_PR_FGD;
      } else {
        labels(y, x) = head < 1.45F || below_shoulders_mm > -50 ? cv::GC_PR_BGD : cv::GC_BGD;
      }
    }
  }
  cv::theRNG() = cv::RNG(1);  // GrabCut's k-means draws from it.
  cv::Mat background_model;
  cv::Mat person_model;
  cv::grabCut(small, labels, {}, background_model, person_model, 2, cv::GC_INIT_WITH_MASK);
  cv::Mat1b alpha = (labels & 1) * 255;
  cv::medianBlur(alpha, alpha, 5);
  return alpha;
}

void bake_surround(const HeadModel& model, const cv::Mat3b& photo, const Fit& fit, BakedHead& head) {
  constexpr float kEarPlaneMm = -75;
  cv::Mat3b texture = cut_texture(photo, fit, kSurroundTexture);
  const cv::Mat1b alpha = cut_out_person(texture);
  cv::Mat1b used;
  cv::dilate(alpha, used, cv::Mat(), {-1, -1}, 3);
  cv::resize(used, used, texture.size(), 0, 0, cv::INTER_NEAREST);
  texture.setTo(128, ~used);  // Flat areas cost no bytes.
  const cv::Mat1f depth = skull_depth(model, fit, kSurroundGrid, kEarPlaneMm);
  cv::Mat1f swollen;
  cv::GaussianBlur(depth, swollen, {}, 1.2);
  head.surround_jpeg = encode_jpeg(texture, 72);
  head.surround_alpha_png = encode_png(alpha);
  head.surround_depth_png = encode_lengths(cv::max(depth, swollen));
}

BakedHead bake_head(const HeadModel& model, const Portrait& portrait) {
  const cv::Mat3b photo = read_image(portrait.file);
  if (photo.rows != photo.cols) throw Error(std::format("{}: not square, as the original is", portrait.file.string()));
  const Fit fit = fit_portrait(model, portrait);
  BakedHead head{.name = portrait.name, .person = portrait.person, .photo_from_head = fit.photo_from_head};
  Vertices offsets = model.to_mesh(fit.vertices);
  add_scaled(offsets, model.mesh.neutral, -1);
  head.shape_png = encode_lengths(cv::Mat(offsets).t());
  cv::Mat3b texture = cut_texture(photo, fit, kFaceTexture);
  bake_eyes(model, portrait, fit, texture, head);
  head.face_jpeg = encode_jpeg(texture, 88);
  bake_surround(model, photo, fit, head);
  return head;
}

std::vector<cv::Mat3f> bake_environments(const Path& folder) {
  if (!std::filesystem::is_directory(folder)) throw Error(std::format("{}: no such folder", folder.string()));
  std::vector<cv::Mat3f> environments;
  for (const Path& file : std::set<Path>(std::filesystem::directory_iterator(folder), {})) {
    if (file.extension() != ".hdr") continue;
    cv::Mat radiance = cv::imread(file.string(), cv::IMREAD_COLOR | cv::IMREAD_ANYDEPTH);
    if (radiance.type() != CV_32FC3) throw Error(std::format("{}: not a radiance image", file.string()));
    cv::resize(radiance, radiance, {192, 96}, 0, 0, cv::INTER_AREA);
    // The sun is cut down: the key light plays its part.
    const double ceiling = 25 * cv::mean(radiance)[1];
    radiance = cv::max(cv::min(radiance.reshape(1), ceiling), 0);
    radiance = radiance.reshape(3);
    cv::divide(radiance, cv::mean(radiance) + cv::Scalar::all(1e-9), radiance);
    environments.emplace_back(radiance);
  }
  if (environments.empty()) throw Error(std::format("{}: holds no .hdr file", folder.string()));
  return environments;
}

}  // namespace

FacePack bake_pack(const Path& assets, const std::vector<std::string>& only, const Progress& progress) {
  const HeadModel model = HeadModel::load(assets / "head");
  std::vector<int> landmarks;
  for (const auto& [landmark, vertex] : model.vertex_of_landmark) landmarks.push_back(landmark);
  std::vector<Portrait> portraits = find_portraits(assets / "portraits", landmarks);
  for (const std::string& name : only) {
    if (std::ranges::count(portraits, name, &Portrait::name) == 0)
      throw Error(std::format("no portrait is named {}", name));
  }
  if (!only.empty()) std::erase_if(portraits, [&](const Portrait& p) { return std::ranges::count(only, p.name) == 0; });
  FacePack pack{.mesh = model.mesh,
                .heads = std::vector<BakedHead>(portraits.size()),
                .environments = bake_environments(assets / "environments")};
  parallel_for(
      static_cast<int>(portraits.size()), [&](int i) { pack.heads[i] = bake_head(model, portraits[i]); }, progress);
  return pack;
}

}  // namespace gazemap::synth
