// The outer faces, as contact sees them. A wall's face stays where it was drawn, and looks into the
// mesh. Any other face moves with the material, and its nodes may meet faces of either kind.
#pragma once

#include "hydro/boundary/host/layout.hpp"
#include "hydro/state/state.hpp"
#include "mesh/assembly.hpp"
#include "mesh/field.hpp"
#include "mesh/group.hpp"
#include "mesh/unit_cell.hpp"

namespace rankine::contact {

/// A global number and a periodic offset in one integer. A translation adds its own key to it.
RANKINE_FUNCTION GlobalId key_of(GlobalId number, const LatticeOffset& offset = {}) {
  return ((number * 256 + offset[2]) * 256 + offset[1]) * 256 + offset[0];
}

/// What only a face's own rank needs of it. Corner k of face f is term 4 f + k of the assembly.
struct SurfaceFace {
  FaceNodes nodes;
  Corners cell_nodes;
  Cell cell;
  std::array<Index, 4> places;  ///< Those of its nodes among the boundary's, or −1.
  std::array<Real, 4> shares;   ///< Each corner's share of the moving faces' area at its node.
  /// Of the moving faces' corners at a node, the first looks for the faces that the node meets.
  std::array<bool, 4> leads;
  double first_size;
};

/// How far the smooth surface through a face's nodes stands out from the middle of each edge.
using Bulges = std::array<float, 4>;

/// What a search needs of a face. Other ranks get copies.
struct Shape {
  FacePoints x;
  std::array<Point, 4> node_normals;  ///< They are zero on a wall, and at a spare corner.
  std::array<float, 4> cosines;  ///< A node may meet a face whose normal has less with its own.
  Bulges bulges;
  std::array<GlobalId, 4> node_keys;
  GlobalId key;
  Point normal;  ///< It is zero if the face has no area.
  double size, first_thickness;
  bool is_wall, is_fluid;
};

RANKINE_FUNCTION Point unit_or_zero(const Point& vector) {
  return norm(vector) > 0 ? normalized(vector) : Point{};
}

struct Surface {
  /// Collective.
  Surface(const State& state, const Mesh& mesh, const Problem& problem,
          const BoundaryLayout& layout);

  int dimension;
  bool has_axis;  ///< Whether a node must also stay out of negative radii.
  UnitCell unit_cell;
  Field<Face, SurfaceFace> faces;
  Field<Face, Shape> shapes;  ///< At the last search. The other ranks' faces follow this rank's.
  Group<Face> moving;
  Group<Node> nodes;  ///< Those that have a term.
  Assembly sums;
  bool has_fluid;  ///< Whether any rank has a moving face of a fluid.

 private:
  Surface(const State& state, const Mesh& mesh, const Problem& problem,
          const BoundaryLayout& layout, const AssemblyPlan& plan,
          const HostArray<Shape>& first_shapes);
};

/// Whether any face can move into another. Collective.
bool has_moving_surface(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout);

}  // namespace rankine::contact
