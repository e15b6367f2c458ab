#pragma once

#include "hydro/boundary/host/walls.hpp"
#include "hydro/observe/diagnosis/diagnosis.hpp"
#include "hydro/state/positions.hpp"

namespace rankine {
namespace watch {
struct FollowNode;
}

/// The facets of all walls, on every rank.
struct AllWalls {
  AllWalls() = default;
  /// Collective.
  AllWalls(const Mesh& mesh, const BoundaryLayout& layout, const DrawnWalls& walls);

  std::vector<WallFacet> facets;
  Index flat_count = 0;  ///< The facets of the flat walls come first.
  UnitCell unit_cell;
  // These two are this rank's.
  std::vector<Face> curved_faces;
  HostArray<CornerEdge> corner_edges;
};

/// A face on a curved wall.
struct Chord {
  FaceNodes nodes;
  double per_length, initial_depth;
};

/// A wall constrains only the nodes that start on it and those of the surface, so a mesh that folds
/// can carry other nodes through it, or past its corner. This class tracks every node, and ends
/// such a run with a Breakdown. Every method is collective.
class WallWatch {
 public:
  /// With no facets, nothing is watched.
  WallWatch(const Queue& queue, const Mesh& mesh, const AllWalls& walls, const Positions& x);

  /// How far a node may be beyond a flat wall. A curved one always has its facets' tolerance, since
  /// they are only chords of it.
  enum class Margin { tolerance, none };

  /// These two carry the nodes' last positions inside the walls through a checkpoint.
  void save(CheckedPositions& checked) const;
  void resume(const CheckedPositions& checked) const;

  /// Whether a node has gone through a wall.
  bool finds_crossing(const Positions& x, Margin margin = Margin::tolerance) const;

  /// How far the worst face has come to cut across its curved wall, in its own initial lengths.
  double deepest_chord(const Positions& x) const;

  /// Throws if a node has gone through a wall.
  void check(CycleAndTime now, const Positions& x, Margin margin = Margin::tolerance) const;

 private:
  watch::FollowNode follow(const Positions& x, Margin margin) const;

  const Mesh& mesh_;
  Queue queue_;
  NumArray<WallFacet> facets_;  ///< Every rank holds the facets of all walls.
  Index flat_count_;
  NumArray<TreeNode> tree_;
  UnitCell unit_cell_;
  NumArray<Chord> chords_;
  NumArray<CornerEdge> corner_edges_;
  Field<Node, Real3> last_inside_;  ///< Each node's last checked position inside the walls.
};

}  // namespace rankine
