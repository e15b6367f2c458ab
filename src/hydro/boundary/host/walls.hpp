// The walls "as drawn", that is, as the initial mesh defines them.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "hydro/boundary/curved_wall.hpp"
#include "hydro/boundary/host/separation.hpp"

namespace rankine {

/// One direction in which a node cannot move.
struct NodeWall {
  Real3 normal;  ///< The outward normal in the initial mesh. On a flat wall it never changes.
  unsigned
      numbers;  ///< It has a bit for the `wall` number of its terms, and none for a rim or a floor.
  Index tree;   ///< Where the search tree of a curved wall starts, or -1 for a flat one.
  bool separates;   ///< Whether it only pushes the node. Otherwise it holds it.
  int floor = -1;   ///< If the node does not start on it, the index of the Floor that it is.
  Real height = 0;  ///< The node's initial height over that.

  RANKINE_FUNCTION bool has(int number) const {
    return number >= 0 && (numbers & bit_of(number)) != 0;
  }
  /// Only the tip of a cone has more walls than there are bits, and three of them hold it still.
  RANKINE_FUNCTION static unsigned bit_of(int number) { return 1U << lesser(number, 31); }
};

struct NodeWalls {
  std::array<NodeWall, 3> walls;
  int count;
  Real cell_size;
  Real3 drawn_position;  ///< That of its first term, which all periodic images share.

  RANKINE_FUNCTION bool holds(int w) const { return w < count && !walls[w].separates; }
  RANKINE_FUNCTION bool is_held_on_curve() const {
    return (holds(0) && walls[0].tree >= 0) || (holds(1) && walls[1].tree >= 0) ||
           (holds(2) && walls[2].tree >= 0);
  }
  RANKINE_FUNCTION bool may_separate() const {
    return walls[0].separates || walls[1].separates || walls[2].separates;
  }
};

/// An edge that runs along a wall from a corner that protrudes into the material. Its other end
/// must not slide past that corner.
struct CornerEdge {
  Real3 normal;  ///< Points towards the side that is forbidden.
  Real per_tolerance;
  Node start;
  Node end;
  Cell cell;
};

/// The sine of the angle below which a wall adds no direction to the others at its node.
inline constexpr Real dependent_wall = 1e-3;

/// The geometry of all walls, and the constraints that they put on each node. Building it needs no
/// GPU.
struct DrawnWalls {
  /// `motion` is how the mesh moves at present. Collective.
  DrawnWalls(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout,
             MeshMotion motion);

  HostArray<NodeWalls> at_nodes;  ///< The walls at each of the layout's nodes.
  HostArray<CornerEdge> corner_edges;
  /// For each of the layout's faces, a label that all faces of one connected smooth wall share. The
  /// label of a curved wall is negative.
  std::vector<GlobalId> face_walls;

  // A node may slide to any part of its wall, so every rank holds all of the curved ones.
  std::vector<WallFacet> facets;
  std::vector<TreeNode> trees;  ///< A search tree for each connected curved wall, concatenated.
  UnitCell unit_cell;           ///< See CurvedWalls.

  /// Whether any rank has a curved wall or a rounded corner. The faces there sweep a little volume.
  bool sweep_volume = false;
  bool separate = false;  ///< Whether any rank has a node that may leave a wall.
  std::vector<Floor> floors;
  std::vector<std::string> notes;  ///< See Separation.
};

}  // namespace rankine
