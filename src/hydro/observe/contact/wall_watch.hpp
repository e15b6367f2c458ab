#pragma once

#include "hydro/boundary/host/walls.hpp"
#include "hydro/observe/diagnosis/diagnosis.hpp"
#include "hydro/state/state.hpp"

namespace rankine {
namespace contact {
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
};

/// A wall constrains only the nodes that start on it, so a mesh that folds can carry other nodes
/// through it. This class tracks every node, and ends such a run with a Breakdown. Every method is
/// collective.
class WallWatch {
 public:
  /// With no facets, nothing is watched.
  WallWatch(const Mesh& mesh, const State& state, const AllWalls& walls);

  /// How far a node may be beyond a flat wall. A curved one always has its facets' tolerance, since
  /// they are only chords of it.
  enum class Margin { tolerance, none };

  /// These two carry the nodes' last positions inside the walls through a checkpoint.
  void save(CheckedPositions& checked) const;
  void resume(const CheckedPositions& checked) const;

  /// A check costs about a tenth of a cycle, so it is made in some cycles only.
  static bool is_due(GlobalId cycle) { return cycle % 32 == 0; }

  /// Whether a node has gone through a wall. The nodes have yet to move for a time `pending_drift`.
  bool finds_crossing(Real pending_drift, Margin margin = Margin::tolerance) const;

  /// Throws if a node has gone through a wall.
  void check(CycleAndTime now, Real pending_drift, Margin margin = Margin::tolerance) const;

 private:
  contact::FollowNode follow(Real pending_drift, Margin margin) const;

  const Mesh& mesh_;
  const State& state_;
  NumArray<WallFacet> facets_;  ///< Every rank holds the facets of all walls.
  Index flat_count_;
  NumArray<TreeNode> tree_;
  UnitCell unit_cell_;
  Field<Node, Real3> last_inside_;  ///< Each node's last checked position inside the walls.
};

}  // namespace rankine
