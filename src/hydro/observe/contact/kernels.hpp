#pragma once

#include "accel/exact_sum.hpp"
#include "accel/reducers.hpp"
#include "hydro/boundary/host/walls.hpp"
#include "hydro/state/positions.hpp"
#include "hydro/state/worst_cell.hpp"

namespace rankine::contact {

struct SurfaceFace {
  FaceNodes nodes;
  Real per_size;  ///< One over the initial size of its cell.
};

/// How far the edge's end has slid past its corner, divided by the tolerance.
struct MeasureEdge {
  Positions x;
  ArrayView<const CornerEdge> edges;

  RANKINE_FUNCTION double operator()(Index e) const {
    const CornerEdge& edge = edges[e];
    return dot(x(edge.end) - x(edge.start), vector_cast<double>(edge.normal)) * edge.per_tolerance;
  }
};

/// Measures the open faces and the corner edges in one loop. `travel` and `speed` are the squares
/// of the displacement and the speed, with lengths in cell sizes.
struct MeasureMotion {
  MeasureEdge edge;
  ArrayView<const SurfaceFace> faces;
  ArrayView<const FacePoints> checked;

  RANKINE_FUNCTION void operator()(Index i, Max<double>& travel, Max<double>& speed,
                                   Max<double>& through_wall) const {
    if (i < edge.edges.size()) through_wall.add(edge(i));
    if (i >= checked.size()) return;
    const auto [nodes, per_size] = faces[i];
    RANKINE_UNROLL
    for (int k = 0; k < 4; ++k) {
      const Point moved = per_size * (edge.x(nodes[k]) - checked[i][k]);
      const Point u = per_size * vector_cast<double>(edge.x.velocity[nodes[k]]);
      travel.add(dot(moved, moved));
      speed.add(dot(u, u));
    }
  }
};

struct SumCentres {
  int dimension;
  int axis;
  Positions x;
  ArrayView<const SurfaceFace> faces;

  RANKINE_FUNCTION void operator()(Index f, ExactSum& sum) const {
    sum.add(face_centre(dimension, x(faces[f].nodes))[axis]);
  }
};

/// Counts the faces whose outward normals do not point away from `point`. The surface is
/// star-shaped about that point if there are none.
struct CountFacing {
  int dimension;
  Positions x;
  ArrayView<const SurfaceFace> faces;
  Point point;

  RANKINE_FUNCTION void operator()(Index f, Sum<Index>& count) const {
    const FacePoints corners = x(faces[f].nodes);
    const Point outward = face_centre(dimension, corners) - point;
    if (!(dot(face_area(dimension, corners), outward) > 0)) count.add(1);
  }
};

struct CopyCorners {
  Positions x;
  ArrayView<const SurfaceFace> faces;
  ArrayView<FacePoints> corners;

  RANKINE_FUNCTION void operator()(Index f) const { corners[f] = x(faces[f].nodes); }
};

/// Gives each edge's depth, its cell's local index, and the position of its end.
struct NameEdges {
  MeasureEdge edge;
  ArrayView<WorstCell> named;

  RANKINE_FUNCTION void operator()(Index e) const {
    named[e] = {edge(e), edge.edges[e].cell.index, edge.x(edge.edges[e].end)};
  }
};

}  // namespace rankine::contact
