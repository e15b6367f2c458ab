// A wall that lets a solid go. docs/physics.md has the formulas.
#pragma once

#include "hydro/boundary/push.hpp"

namespace rankine::boundary {

/// The least change of a node's velocity that keeps it out of a surface. It never pulls.
struct Push {
  double depth;       ///< How far it is beyond the surface, at the middle of this step.
  double next_depth;  ///< The same a step later, if nothing pushes it.
  Real3 normal;       ///< It points into the surface.

  /// The velocity that is taken away. It lies along the walls that hold the node.
  RANKINE_FUNCTION Real3 reaction(Real dt, double pace, const Normals& holding) const {
    const double excess = excess_depth(depth, next_depth, pace);
    if (!(excess > 0)) return {};
    const Real3 way = along_walls(normal, holding);
    return static_cast<Real>(excess / dt) / dot(way, way) * way;
  }
};

struct PushSolids {
  StepView step;
  ArrayView<const NodeWalls> drawn;
  CurvedWalls curved;
  ArrayView<std::array<Index, 3>> last_facets;
  ArrayView<const Constraint> constraints;
  ArrayView<Real3> reactions;

  RANKINE_FUNCTION void operator()(Member<Node> member) const {
    const auto [i, node] = member;
    const NodeWalls& here = drawn[i];
    if (!here.may_separate()) return;
    RANKINE_KEEP_ROLLED
    for (int w = 0; w < here.count; ++w) {
      if (here.holds(w) || (step.dt == 0 && here.walls[w].height > 0)) continue;
      const Real3 u = step.constrained(i, node, constraints[i]);
      // At time zero, the nodes on the wall only lose their velocity into it.
      const Real3& normal = here.walls[w].normal;
      const Real3 reaction =
          step.dt > 0 ? push_of(i, node, w, step.dt * u)
                            .reaction(step.dt, step.pace, constraints[i].normals)
                      : Push{0, dot(u, normal), normal}.reaction(1, 1, constraints[i].normals);
      reactions[i] += reaction;
      step.new_velocity[node] -= reaction;
    }
  }

  RANKINE_FUNCTION Push push_of(Index i, Node node, int w, const Real3& move) const {
    const NodeWall& wall = drawn[i].walls[w];
    const Real3 midstep = step.shared_position(node);
    if (wall.tree < 0) {
      const double depth = dot(midstep - drawn[i].drawn_position, wall.normal) - wall.height;
      return {depth, depth + dot(move, wall.normal), wall.normal};
    }
    Point from = vector_cast<double>(midstep);
    from += curved.unit_cell.shift_into(from);
    const Point to = from + vector_cast<double>(move);
    last_facets[i][w] = curved.nearest_facet(wall.tree, to, last_facets[i][w]);
    const WallFacet& facet = curved.facets[last_facets[i][w]];
    // A node that is far behind the wall has gone round its edge.
    if (facet.penetration(from) > facet.tolerance) return {0, 0, wall.normal};
    return {facet.penetration(from), facet.penetration(to),
            vector_cast<Real>(facet.penetration_gradient(from))};
  }
};

}  // namespace rankine::boundary
