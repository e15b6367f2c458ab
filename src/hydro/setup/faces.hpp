// The outer faces, and the condition on each.
#pragma once

#include <array>
#include <vector>

#include "hydro/physics/cell_geometry.hpp"
#include "hydro/problem.hpp"
#include "mesh/mesh.hpp"

namespace rankine {

/// The nodes of a face. In 2D a face is an edge, and its second node fills the remaining entries.
using FaceNodes = std::array<Node, 4>;
using FacePoints = CornerVectors<double, 4>;

/// The outward area of a face; in 2D, of an edge of unit depth.
RANKINE_FUNCTION Point face_area(int dimension, const FacePoints& face) {
  if (dimension == 2) return {face[1].y - face[0].y, face[0].x - face[1].x, 0};
  return 0.5 * cross(face[2] - face[0], face[3] - face[1]);
}

/// The mean of a face's corners.
RANKINE_FUNCTION Point face_centre(int dimension, const FacePoints& face) {
  const Point first_two = face[0] + face[1];
  return dimension == 2 ? 0.5 * first_two : 0.25 * (first_two + (face[2] + face[3]));
}

/// The point at which a pressure that is linear over a parallelogram gives corner k its force.
RANKINE_FUNCTION Point centre_of_pressure(int dimension, const FacePoints& face, int k) {
  if (dimension == 2) return (2.0 * face[k] + face[1 - k]) / 3.0;
  return (4.0 * face[k] + 2.0 * (face[(k + 1) % 4] + face[(k + 3) % 4]) + face[(k + 2) % 4]) / 9.0;
}

FaceNodes face_nodes(const Mesh& mesh, Face face);

/// The positions of the face's corners in the initial mesh.
FacePoints face_points(const Mesh& mesh, Face face);

/// The longest distance between two consecutive corners.
RANKINE_FUNCTION double longest_edge(const FacePoints& face) {
  double longest = 0;
  RANKINE_UNROLL
  for (int k = 0; k < 4; ++k) longest = greater(norm(face[(k + 1) % 4] - face[k]), longest);
  return longest;
}

/// The depth of the face's cell: its volume divided by the face's area.
double depth_behind(const Mesh& mesh, Face face);

/// For each outer face, the index of the last entry of `problem.boundaries` that covers it. Throws
/// if a face has none, or if an entry names a group that has inner faces. Collective.
std::vector<int> assign_conditions(const Mesh& mesh, const Problem& problem);

}  // namespace rankine
