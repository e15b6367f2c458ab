// Where ALE moves the nodes. The initial mesh is the ideal, and A = ∂x/∂x₀ measures how far each
// corner of a cell is from it. Here the nodes' paths hold x and then x₀.
#pragma once

#include "hydro/remap/workspace.hpp"

namespace rankine::remap {

/// A cell's corners now and in the initial mesh, in lexicographic order.
template <int D, class T>
struct CellHistory {
  std::array<Vector3<T>, 1 << D> now, initial;

  RANKINE_FUNCTION void read(const RecordView& paths, const Batch<T>& nodes, int axes) {
    const auto path = paths.gather<0, 2 * D>(nodes);
    now[axes] = path.template vector<D>(0).in_space();
    initial[axes] = path.template vector<D>(D).in_space();
  }

  /// The edges that leave a corner along its cell's axes, as rows. In 2D the third is a unit
  /// vector.
  RANKINE_FUNCTION static Matrix3<T> edges(const std::array<Vector3<T>, 1 << D>& x, int apex) {
    return {x[apex ^ 1] - x[apex], x[apex ^ 2] - x[apex],
            D == 3 ? x[apex ^ 1 << (D - 1)] - x[apex] : Vector3<T>{T(0), T(0), T(1)}};
  }
};

template <class T>
RANKINE_FUNCTION T squared_edge_product(const Matrix3<T>& a) {
  return dot(a.x, a.x) * dot(a.y, a.y) * dot(a.z, a.z);
}

/// Divides the edges by a length, so that their products stay in range in single precision.
template <int D, class T>
RANKINE_FUNCTION Matrix3<T> scaled(const Matrix3<T>& edges, const T& per_length) {
  return {per_length * edges.x, per_length * edges.y, D == 3 ? per_length * edges.z : edges.z};
}

/// A corner that was collapsed or nearly flat in the initial mesh says nothing about the shape.
template <class T>
RANKINE_FUNCTION auto is_sound(const Matrix3<T>& initial) {
  const T volume = determinant(initial);
  return volume * volume > T(1e-4) * squared_edge_product(initial);
}

/// Reads the first `Count` corners of cells, each mirrored so that the given one is corner 0.
template <int Count, Geometry G, class T>
RANKINE_FUNCTION auto cells_at(const MeshView<G>& mesh, const RecordView& paths,
                               const Batch<T>& corners) {
  CellHistory<dimension_of<G>, T> cell;
  RANKINE_UNROLL
  for (int axes = 0; axes < Count; ++axes) {
    const Batch<T> nodes = corners.map([&](Index corner) {
      return mesh.node(cell_of(corner), by_axes(place_in_cell(corner)) ^ axes);
    });
    cell.read(paths, nodes, axes);
  }
  return cell;
}

/// A corner's element is the simplex of its edges. Corner 0's node is in its own element, which has
/// the `axis` −1, and in that of its neighbour along each axis.
RANKINE_FUNCTION constexpr int apex_along(int axis) { return axis < 0 ? 0 : 1 << axis; }

/// The gradient with respect to that node, from those with respect to the element's edges.
template <int D, class T>
RANKINE_FUNCTION Vector3<T> gradient_at_node(const Matrix3<T>& g, int axis) {
  if (axis < 0) return -(D == 3 ? g.x + g.y + g.z : g.x + g.y);
  return axis == 0 ? g.x : axis == 1 ? g.y : g.z;
}

}  // namespace rankine::remap
