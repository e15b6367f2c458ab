#pragma once

#include <array>
#include <vector>

#include "hydro/setup/faces.hpp"
#include "mesh/exchange/assembly_plan.hpp"

namespace rankine {

/// An outer face that is not free, or one that may meet a Floor.
struct BoundaryFace {
  FaceNodes corners;
  Face face;
  Cell cell;
  bool has_corner_loads;  ///< Whether it is open, or has a pressure that varies in space.
};

/// A corner of a BoundaryFace. It is one term in the assembly, which sums the corners at each node.
struct BoundaryTerm {
  int condition;
  BoundaryCondition::Type type;
  bool varies;      ///< Whether the condition's value varies in space.
  int wall;         ///< Which of its node's smooth walls it is part of, or -1.
  bool is_widened;  ///< Whether a velocity condition has taken it from a wall.

  // The following are measured on the initial mesh.
  Point area;     ///< The corner's share of the face's area vector.
  double turn;    ///< The factor by which revolving the face multiplies that area, or else 1.
  Point inward;   ///< A direction from the node into the face.
  double length;  ///< The lesser of the face's longest edge and its cell's depth.
};

/// What a node needs in order to displace as much as its velocity faces should.
struct NodeDrive {
  Real3 normal;  ///< That of those faces.
  Real share;    ///< The share of the prescribed velocity that it takes.
};

/// Says which boundary condition acts on each face and node. Building it needs no GPU.
struct BoundaryLayout {
  /// Throws if the conditions do not suit the mesh. Collective.
  BoundaryLayout(const Mesh& mesh, const Problem& problem);

  const NodeDrive& drive_at(Node node) const {
    return drives[std::lower_bound(nodes.begin(), nodes.end(), node) - nodes.begin()];
  }

  /// For each outer face, its code from beyond.hpp.
  std::vector<Index> beyond_faces(const Problem& problem) const;

  std::vector<int> given_conditions;  ///< The index of each outer face's condition in the deck.
  std::vector<int> conditions;        ///< The same, after inlets.hpp has widened some.
  HostArray<BoundaryFace> faces;
  AssemblyPlan plan;  ///< Each face has two terms in 2D, and four in 3D.
  HostArray<BoundaryTerm> terms;
  HostArray<Node> nodes;        ///< The nodes that have at least one term.
  HostArray<NodeDrive> drives;  ///< One for each of those, if any condition is a velocity.
};

}  // namespace rankine
