// The geometry of a curved wall "as drawn", that is, as the initial mesh defines it.
#pragma once

#include <array>

#include "mesh/search/bounds_tree.hpp"
#include "mesh/unit_cell.hpp"

namespace rankine {

/// A triangle of a wall. In 2D it is a segment, whose second end is stored twice.
struct WallFacet {
  std::array<Point, 3> corners;
  Point normal;
  std::array<Point, 2> gradients;  ///< The gradients of the barycentric weights of corners 1 and 2.
  /// Four times the height of the smooth wall above the midpoint of each edge.
  std::array<double, 3> bulges;
  double tolerance;  ///< A node that is this far beyond the facet has gone through the wall.

  RANKINE_FUNCTION std::array<double, 3> weights(const Point& point) const {
    const double second = dot(gradients[0], point - corners[0]);
    const double third = dot(gradients[1], point - corners[0]);
    return {1 - second - third, second, third};
  }

  RANKINE_FUNCTION double squared_distance(const Point& point) const {
    const auto w = weights(point);
    const double height = dot(normal, point - corners[0]);
    if (w[0] >= 0 && w[1] >= 0 && w[2] >= 0) return height * height;
    const Point gap = gap_from_rim(point);
    return dot(gap, gap);
  }

  /// How far the point is beyond the smooth wall.
  RANKINE_FUNCTION double penetration(const Point& point) const {
    const auto w = bounded_weights(point);
    double height = dot(normal, point - corners[0]);
    for (int k = 0; k < 3; ++k) height -= bulges[k] * w[k] * w[(k + 1) % 3];
    return height;
  }

  /// The gradient of that, which is along the smooth wall's normal.
  RANKINE_FUNCTION Point penetration_gradient(const Point& point) const {
    const auto w = bounded_weights(point);
    const std::array<Point, 3> slopes{-(gradients[0] + gradients[1]), gradients[0], gradients[1]};
    Point gradient = normal;
    for (int k = 0; k < 3; ++k) {
      const int next = (k + 1) % 3;
      gradient -= bulges[k] * (w[k] * slopes[next] + w[next] * slopes[k]);
    }
    return gradient;
  }

 private:
  /// From the nearest point of the facet's edges to this one.
  RANKINE_FUNCTION Point gap_from_rim(const Point& point) const {
    Point least = point - corners[0];
    for (int k = 0; k < 3; ++k) {
      const Point edge = corners[(k + 1) % 3] - corners[k];
      const Point offset = point - corners[k];
      const double along = dot(offset, edge);
      const double share = along > 0 ? lesser(along / dot(edge, edge), 1.0) : 0.0;
      const Point gap = offset - share * edge;
      if (dot(gap, gap) < dot(least, least)) least = gap;
    }
    return least;
  }

  /// The wall curves on for two facets' widths past its end. A point that is farther out is drawn
  /// straight back to there, so a pipe goes on as a pipe, whichever way its faces were split.
  RANKINE_FUNCTION std::array<double, 3> bounded_weights(const Point& point) const {
    constexpr double least = -2;
    const auto w = weights(point);
    if (w[0] >= least && w[1] >= least && w[2] >= least) return w;
    const Point gap = gap_from_rim(point);
    const auto on_rim = weights(point - gap);
    double back = 0;
    for (int k = 0; k < 3; ++k) {
      if (w[k] < least) back = greater((least - w[k]) / (on_rim[k] - w[k]), back);
    }
    return weights(point - back * gap);
  }
};

/// A view of all curved walls, for use in kernels.
struct CurvedWalls {
  const TreeNode* trees;
  const WallFacet* facets;
  /// A periodic wall has no end, but its facets are sure to cover only this cell and a margin. So a
  /// point must be shifted into it before it is compared with them.
  UnitCell unit_cell;

  /// The facet of one wall that is nearest to the point. `guess` is any facet of that wall, or -1.
  /// A good guess shortens the search, but does not change the result.
  RANKINE_FUNCTION Index nearest_facet(Index tree, const Point& point, Index guess = -1) const {
    Index nearest = guess >= 0 ? guess : nearby_item(trees + tree, point);
    double least = facets[nearest].squared_distance(point);
    search_tree(
        trees + tree, [&](const Bounds& bounds) { return bounds.squared_distance(point) <= least; },
        [&](Index f) {
          const double distance = facets[f].squared_distance(point);
          if (distance < least || (distance == least && f < nearest)) least = distance, nearest = f;
        });
    return nearest;
  }
};

/// Tilts the facet's normal so that a node, which would slide by `step` from `start`, returns to
/// the smooth wall when it moves at right angles to the result. Landing on the wall in one step
/// would make the node's normal velocity oscillate. Aiming at half of the offset at `midstep`
/// removes both the offset and that velocity in two steps. A slow node is brought back over more
/// steps.
RANKINE_FUNCTION Point tilted_normal(const WallFacet& facet, const Point& start,
                                     const Point& midstep, const Point& step, double cell_size) {
  const double travel = norm(step);
  const double relaxation = greater(1 - 3 * travel / cell_size, 0.0);
  const double target = (facet.penetration(midstep) + relaxation * facet.penetration(start)) / 2;
  const double slope = (facet.penetration(start + step) - target) / travel;
  return normalized(facet.normal + lesser(greater(slope, -1.0), 1.0) * (step / travel));
}

}  // namespace rankine
