#pragma once

#include <array>
#include <vector>

#include "hydro/boundary/host/faces.hpp"
#include "mesh/exchange/assembly_plan.hpp"

namespace rankine {

/// An outer face with a wall, pressure or velocity condition.
struct BoundaryFace {
  FaceNodes corners;
  Face face;
  Cell cell;
  bool is_outflow;
  bool has_corner_pressures;  ///< Whether it is an outflow, or has a pressure that varies in space.
};

/// A corner of a BoundaryFace. It is one term in the assembly, which sums the corners at each node.
struct BoundaryTerm {
  int condition;
  BoundaryCondition::Type type;
  bool varies;  ///< Whether the condition's value varies in space.
  int wall;     ///< Which of its node's smooth walls it is part of, or -1.

  // The following are measured on the initial mesh.
  Point area;     ///< The corner's share of the face's area vector.
  Point inward;   ///< A direction from the node into the face.
  double length;  ///< The lesser of the face's longest edge and its cell's depth.
};

/// Says which boundary condition acts on each face and node. Building it needs no GPU.
struct BoundaryLayout {
  /// Throws if the conditions do not suit the mesh. Collective.
  BoundaryLayout(const Mesh& mesh, const Problem& problem);

  std::vector<int> conditions;  ///< The index of each outer face's condition.
  HostArray<BoundaryFace> faces;
  AssemblyPlan plan;  ///< Each face has two terms in 2D, and four in 3D.
  HostArray<BoundaryTerm> terms;
  HostArray<Node> nodes;  ///< The nodes that have at least one term.
};

}  // namespace rankine
