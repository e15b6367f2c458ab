// The walls as they were drawn.
#pragma once

#include <array>
#include <vector>

#include "hydro/boundary/curved_wall.hpp"
#include "hydro/boundary/layout.hpp"

namespace rankine {

/// One direction in which a node cannot move.
struct NodeWall {
  Real3 normal;  ///< As drawn, and outward. A flat wall keeps it for good.
  int number;    ///< That of its terms, or -1 for the rim of a thin wall.
  Index tree;    ///< Where the search tree of a curved wall starts, or -1 for a flat one.
};

struct NodeWalls {
  std::array<NodeWall, 3> walls;
  int count;
  Real cell_size;
  Real3 drawn_position;

  RANKINE_FUNCTION bool is_curved() const {
    return (count > 0 && walls[0].tree >= 0) || (count > 1 && walls[1].tree >= 0) ||
           (count > 2 && walls[2].tree >= 0);
  }
};

/// An edge from a wall's node. Its other end must stay on its own side of that wall.
struct WallEdge {
  Real3 normal;  ///< Towards the side that is forbidden.
  Real per_tolerance;
  Node start;
  Node end;
  Index tree;  ///< If not -1, the curved wall to measure from, in place of the normal.
  Cell cell;
};

/// The sine of the angle below which a wall adds no direction to the others at its node.
inline constexpr Real dependent_wall = 1e-3;

/// Needs no GPU.
struct DrawnWalls {
  /// Collective.
  DrawnWalls(const Mesh& mesh, const BoundaryLayout& layout);

  std::vector<NodeWalls> at_nodes;  ///< For each of the layout's nodes.
  std::vector<WallEdge> edges;
  std::vector<bool> curved;  ///< For each of the layout's faces.

  // A node may slide to any part of its wall, so every rank holds all of the curved ones.
  std::vector<WallFacet> facets;
  std::vector<TreeNode> trees;  ///< One for each connected curved wall, end to end.
};

}  // namespace rankine
