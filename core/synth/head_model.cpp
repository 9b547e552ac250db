#include "core/synth/head_model.h"

#include <tiny_obj_loader.h>

#include <format>
#include <numeric>

#include "core/base/document.h"
#include "core/base/error.h"
#include "core/synth/raster.h"

namespace gazemap::synth {
namespace {

// Ranges in ICT-FaceKit's topology; ends are exclusive.
const cv::Range kFaceVertices(0, 6706);
const cv::Range kSocketVertices(13294, 14062);
const cv::Range kFacePolygons(0, 6560);
const cv::Range kSkullPolygons(0, 11144);
const cv::Range kSocketPolygons(13226, 14034);
constexpr std::array<int, 4> kEyeCornerVertices{1507, 1528, 3721, 3742};
constexpr int kIdentityModes = 100;

struct ObjFile {
  Vertices vertices_mm;
  std::vector<std::vector<int>> polygons;

  Triangles triangles(cv::Range range) const {
    Triangles result;
    for (int i = range.start; i < range.end; ++i) {
      const auto& polygon = polygons.at(i);
      for (size_t k = 2; k < polygon.size(); ++k) result.emplace_back(polygon[0], polygon[k - 1], polygon[k]);
    }
    return result;
  }
};

ObjFile read_obj(const Path& file) {
  tinyobj::ObjReaderConfig config;
  config.triangulate = false;
  tinyobj::ObjReader reader;
  if (!reader.ParseFromString(read_file(file), "", config) ||
      reader.GetAttrib().vertices.size() < size_t{3} * kSocketVertices.end) {
    throw Error(std::format("{}: not a mesh of ICT-FaceKit", file.string()));
  }
  ObjFile obj;
  const auto& cm = reader.GetAttrib().vertices;
  for (size_t i = 0; i < size_t{3} * kSocketVertices.end; i += 3) {
    obj.vertices_mm.push_back(10 * Vec3(cm[i], cm[i + 1], cm[i + 2]));
  }
  for (const auto& shape : reader.GetShapes()) {
    size_t next = 0;
    for (const auto count : shape.mesh.num_face_vertices) {
      auto& polygon = obj.polygons.emplace_back();
      while (polygon.size() < count) polygon.push_back(shape.mesh.indices[next++].vertex_index);
    }
  }
  return obj;
}

/// How much of each light direction reaches each point, from the skull's depth map along that direction.
cv::Mat1b visibility_of(const Vertices& points, const HeadModel& model) {
  constexpr float kPxPerMm = 1;
  constexpr int kSidePx = 640;
  cv::Mat1b visibility(kLightDirections, static_cast<int>(points.size()));
  for (int light = 0; light < kLightDirections; ++light) {
    const Vec3 z = light_directions().at(light);
    const Vec3 x = unit(Vec3(0, 1, 0).cross(z));
    const Vec3 y = z.cross(x);
    const auto project = [&](const Vec3& p) {
      return Vec3(kSidePx / 2.F + kPxPerMm * p.dot(x), kSidePx / 2.F - kPxPerMm * p.dot(y), -p.dot(z));
    };
    Vertices projected(model.neutral.size());
    std::ranges::transform(model.neutral, projected.begin(), project);
    Raster raster({kSidePx, kSidePx});
    raster.draw(projected, model.skull);
    for (int i = 0; i < visibility.cols; ++i) {
      const Vec3 p = project(points[i]);
      float lit = 0;
      for (int tap = 0; tap < 25; ++tap) {
        const float blocker_mm = raster.at(cvRound(p[0]) + tap % 5 - 2, cvRound(p[1]) + tap / 5 - 2).depth_mm;
        lit += smoothstep(9, 4, p[2] - blocker_mm) / 25;
      }
      visibility(light, i) = cv::saturate_cast<uchar>(255 * lit);
    }
  }
  return visibility;
}

Triangles renumbered(Triangles triangles) {
  for (cv::Vec3i& corners : triangles) {
    for (int& corner : corners.val) {
      if (corner >= kSocketVertices.start) corner += kFaceVertices.end - kSocketVertices.start;
    }
  }
  return triangles;
}

}  // namespace

Vertices HeadModel::to_mesh(const Vertices& model_vertices) const {
  Vertices result;
  for (const int index : mesh_vertices) result.push_back(model_vertices[index]);
  return result;
}

HeadModel HeadModel::load(const Path& folder) {
  const ObjFile base = read_obj(folder / "generic_neutral_mesh.obj");
  const auto offsets = [&](const std::string& name) {
    Vertices shape = read_obj(folder / (name + ".obj")).vertices_mm;
    add_scaled(shape, base.vertices_mm, -1);
    return shape;
  };
  HeadModel model{.neutral = base.vertices_mm, .skull = base.triangles(kSkullPolygons)};
  Vec3 between_eyes;
  for (const int corner : kEyeCornerVertices) between_eyes += model.neutral[corner] / 4;
  for (Vec3& vertex : model.neutral) vertex -= between_eyes;

  for (int i = 0; i < kIdentityModes; ++i) model.modes.push_back(offsets(std::format("identity{:03}", i)));
  add_scaled(model.modes.emplace_back(model.neutral.size()), offsets("jawOpen"), 0.1F);
  for (const std::string name : {"mouthSmile", "mouthUpperUp", "mouthLowerDown", "eyeSquint", "eyeBlink"}) {
    Vertices& mode = model.modes.emplace_back(model.neutral.size());
    for (const char* side : {"_L", "_R"}) add_scaled(mode, offsets(name + side), name == "eyeBlink" ? 0.08F : 0.4F);
  }

  const Json indices = Json::parse(read_file(data_file("resources/faces/indices.json")));
  for (const auto& [landmark, vertex] : indices.at("vertex_of_landmark").items()) {
    model.vertex_of_landmark[std::stoi(landmark)] = vertex;
  }
  indices.at("eye_landmarks").get_to(model.eye_landmarks);

  for (const cv::Range range : {kFaceVertices, kSocketVertices}) {
    for (int i = range.start; i < range.end; ++i) model.mesh_vertices.push_back(i);
  }
  FaceMesh& mesh = model.mesh;
  mesh.neutral = model.to_mesh(model.neutral);
  mesh.skin = base.triangles(kFacePolygons);
  mesh.sockets = renumbered(base.triangles(kSocketPolygons));
  Vertices corneas;
  for (size_t eye = 0; eye < 2; ++eye) {
    const std::string side = eye == 0 ? "right" : "left";
    const Lids& lids = mesh.lids.at(eye) = {.upper = indices.at("upper_lid_" + side),
                                            .lower = indices.at("lower_lid_" + side),
                                            .outer_corner = kEyeCornerVertices.at(2 * eye),
                                            .inner_corner = kEyeCornerVertices.at(2 * eye + 1)};
    corneas.push_back(mix(mesh.neutral[lids.upper_middle()], mesh.neutral[lids.lower_middle()], 0.5F));
    for (const std::string name : {"eyeBlink", "eyeLookDown", "eyeLookUp", "eyeLookIn", "eyeLookOut", "eyeSquint",
                                   "eyeWide", "cheekRaiser", "browDown", "browInnerUp", "browOuterUp", "mouthSmile"}) {
      const std::string sided = name + (eye == 0 ? "_R" : "_L");
      mesh.shapes[sided] = model.to_mesh(offsets(sided));
    }
  }
  mesh.visibility = visibility_of(mesh.neutral, model);
  mesh.eye_visibility = visibility_of(corneas, model);
  return model;
}

}  // namespace gazemap::synth
