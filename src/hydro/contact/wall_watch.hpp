#pragma once

#include "hydro/boundary/host/walls.hpp"
#include "hydro/diagnosis/breakdown.hpp"
#include "hydro/state/state.hpp"

namespace rankine {
namespace contact {
struct FollowNode;
}

/// The facets of all walls, flat and curved, on every rank. Collective.
std::vector<WallFacet> gather_all_walls(const Mesh& mesh, const BoundaryLayout& layout,
                                        const DrawnWalls& walls);

/// A wall constrains only the nodes that start on it, so a mesh that folds can carry other nodes
/// through it. This class tracks every node, and ends such a run with a Breakdown. Every method is
/// collective.
class WallWatch {
 public:
  /// With no `facets`, nothing is watched.
  WallWatch(const Mesh& mesh, const State& state, const std::vector<WallFacet>& facets,
            const UnitCell& unit_cell);

  /// These two carry the nodes' last positions inside the walls through a checkpoint.
  void save(CheckedPositions& checked) const;
  void resume(const CheckedPositions& checked) const;

  /// A check costs about a tenth of a cycle, so it is made in some cycles only.
  static bool is_due(GlobalId cycle) { return cycle % 32 == 0; }

  /// Whether a node has gone through a wall. The nodes have yet to move for a time `pending_drift`.
  bool finds_crossing(Real pending_drift) const;

  /// Throws if a node has gone through a wall.
  void check(CycleAndTime now, Real pending_drift) const;

 private:
  contact::FollowNode follow(Real pending_drift) const;

  const Mesh& mesh_;
  const State& state_;
  NumArray<WallFacet> facets_;  ///< Every rank holds the facets of all walls.
  NumArray<TreeNode> tree_;
  UnitCell unit_cell_;
  Field<Node, Real3> last_inside_;  ///< Each node's last checked position inside the walls.
};

}  // namespace rankine
