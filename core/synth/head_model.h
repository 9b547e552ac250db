#pragma once

#include "core/base/files.h"
#include "core/synth/mesh.h"

namespace gazemap::synth {

/// ICT-FaceKit's morphable head. Only fitting needs it.
struct HeadModel {
  Vertices neutral;             ///< Face, skull, neck and sockets, in the model's own numbering.
  Triangles skull;              ///< All the skin.
  std::vector<Vertices> modes;  ///< Identity and expression offsets, scaled to a unit normal prior.
  std::map<int, int> vertex_of_landmark;
  std::vector<int> eye_landmarks;

  FaceMesh mesh;
  std::vector<int> mesh_vertices;  ///< The model's number of each vertex of `mesh`.

  static HeadModel load(const Path& folder);

  Vertices to_mesh(const Vertices& model_vertices) const;
};

}  // namespace gazemap::synth
