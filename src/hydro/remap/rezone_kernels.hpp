// Where ALE moves the nodes. The initial mesh is the ideal, and A = ∂x/∂x₀ measures how far each
// corner of a cell is from it. Here the nodes' paths hold x and then x₀.
#pragma once

#include "hydro/remap/sweep.hpp"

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

/// Finds −q, where q is the least d/(|A| |A⁻¹|) of a cell's corners. It is 1 for a corner that has
/// only been turned and scaled, and negative for one that has reversed.
template <Geometry G>
struct MeasureDistortion {
  static constexpr int D = dimension_of<G>;

  MeshView<G> mesh;
  RecordView paths;
  Real* distortions;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& cells) const {
    CellHistory<D, T> cell;
    RANKINE_UNROLL
    for (int axes = 0; axes < mesh.corners; ++axes) cell.read(paths, mesh.nodes(cells, axes), axes);
    const auto squared_norm = [](const Matrix3<T>& a) {
      return dot(a.x, a.x) + dot(a.y, a.y) + (D == 3 ? dot(a.z, a.z) : T(0));
    };
    const T per_length = T(1) / norm(cell.initial[mesh.corners - 1] - cell.initial[0]);
    T least(1);  // This is q |q|.
    RANKINE_UNROLL
    for (int apex = 0; apex < mesh.corners; ++apex) {
      const Matrix3<T> before = scaled<D>(cell.edges(cell.initial, apex), per_length);
      const Matrix3<T> a = inverse(before) * scaled<D>(cell.edges(cell.now, apex), per_length);
      const T scaled_volume = T(D) * determinant(a);
      const T quality = scaled_volume * greater(scaled_volume, -scaled_volume) /
                        (squared_norm(a) * squared_norm(cofactors(a)));
      least = select(is_sound(before), lesser(quality, least), least);
    }
    const T size = root(greater(least, -least));
    cells.store(distortions, select(least < T(0), size, -size));
  }
};

/// In place of an index into the boundary's nodes, a node may have one of these.
inline constexpr Index inner_node = -1;
inline constexpr Index fixed_node = -2;

/// One Jacobi sweep of Winslow's equations, which make the initial coordinates harmonic functions
/// of the present ones. Each corner of a cell is a linear finite element.
template <Geometry G>
struct WinslowSweep {
  static constexpr int D = dimension_of<G>;

  MeshView<G> mesh;
  RecordView paths;
  const Index* boundary_indices;
  const Real3x3* along_walls;  ///< The projection of each of the boundary's nodes onto its walls.
  Real3* target;

  template <class T>
  struct Sums {
    Vector3<T> residual{T(0), T(0), T(0)};
    T stiffness{0};
    T volume{0};
    Matrix3<T> deformation = Matrix3<T>::diagonal(T(0));  ///< The sum of the transposes of A.
    T elements{0};
    T flat_corners{0};
  };

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& nodes) const {
    Sums<T> sums;
    mesh.for_each_corner(nodes, [&](const Batch<T>& corners, const auto& present) {
      const auto cell = cells_at<(D == 3 ? 7 : 4)>(corners);
      RANKINE_UNROLL
      for (int axis = -1; axis < D; ++axis) add_element(cell, axis, present, sums);
    });

    const Matrix3<T> project = projection(nodes);
    const auto movable = sums.stiffness > T(0);
    const T per_stiffness = T(1) / select(movable, sums.stiffness, T(1));
    Vector3<T> move = (T(0.5) * per_stiffness / greater(sums.elements, T(1))) *
                      (project * ((project * sums.residual) * sums.deformation));
    move = shortened(move, T(0.25) * root(sums.volume * per_stiffness));
    if (const auto beside_flat = sums.flat_corners > T(0); any(beside_flat))
      move = madd(select(beside_flat, T(1), T(0)), guarded(nodes, project, move) - move, move);
    nodes.scatter(move + paths.load<0, D>(nodes).template vector<D>(0).in_space(),
                  [&](Index n, const Real3& value) { target[n] = value; });
  }

  /// Reads the first `Count` corners of cells, each mirrored so that the given one is corner 0.
  template <int Count, class T>
  RANKINE_FUNCTION CellHistory<D, T> cells_at(const Batch<T>& corners) const {
    CellHistory<D, T> cell;
    RANKINE_UNROLL
    for (int axes = 0; axes < Count; ++axes) {
      cell.read(paths, corners.map([&](Index corner) {
        return mesh.node(corner / max_corners, by_axes(corner % max_corners) ^ axes);
      }),
                axes);
    }
    return cell;
  }

  template <class T>
  RANKINE_FUNCTION static Vector3<T> shortened(const Vector3<T>& move, const T& longest) {
    const T length = norm(move);
    return select(length > longest, longest / select(length > longest, length, T(1)), T(1)) * move;
  }

  /// Beside flat corners Winslow's move may squeeze a thin cell, sweep after sweep. So it is
  /// limited to a share of the cells' thickness, and joined by a move that raises the sum of ln V.
  template <class T>
  RANKINE_FUNCTION Vector3<T> guarded(const Batch<T>& nodes, const Matrix3<T>& project,
                                      const Vector3<T>& move) const {
    Vector3<T> push{T(0), T(0), T(0)};
    T stiffness(0);
    mesh.for_each_corner(nodes, [&](const Batch<T>& corners, const auto& present) {
      const auto cell = cells_at<1 << D>(corners);
      T volume(0);
      Vector3<T> gradient{T(0), T(0), T(0)};
      RANKINE_UNROLL
      for (int apex = 0; apex < mesh.corners; ++apex) {
        const Matrix3<T> edges = cell.edges(cell.now, apex);
        const T sign((apex ^ apex >> 1 ^ apex >> 2) & 1 ? -1 : 1);
        const Matrix3<T> g = sign * cofactors(edges);
        volume = volume + dot(edges.x, g.x);
        if (apex == 0) gradient = gradient - (D == 3 ? g.x + g.y + g.z : g.x + g.y);
        if (apex == 1) gradient = gradient + g.x;
        if (apex == 2) gradient = gradient + g.y;
        if (apex == 4) gradient = gradient + g.z;
      }
      const auto counts = present && volume * volume > T(0);
      gradient = select(counts, T(1) / select(counts, volume, T(1)), T(0)) * gradient;
      push = push + gradient;
      stiffness = stiffness + dot(gradient, gradient);
    });
    const T squared_thickness = T(1) / select(stiffness > T(0), stiffness, T(1));
    return madd(T(0.25) * squared_thickness, project * push,
                shortened(move, T(0.25) * root(squared_thickness)));
  }

  /// The node is the element's apex if `axis` is -1, and otherwise the end of that edge.
  template <class T, class Mask>
  RANKINE_FUNCTION static void add_element(const CellHistory<D, T>& cell, int axis,
                                           const Mask& present, Sums<T>& sums) {
    const int apex = axis < 0 ? 0 : 1 << axis;
    const Matrix3<T> before = cell.edges(cell.initial, apex);
    const Matrix3<T> now = cell.edges(cell.now, apex);
    const T initial_volume = determinant(before);
    const T sign = select(initial_volume > T(0), T(1), T(-1));
    const auto product = [](const Matrix3<T>& a) {
      return root(dot(a.x, a.x) * dot(a.y, a.y)) * (D == 3 ? norm(a.z) : T(1));
    };
    // The floor keeps the weights bounded at a corner that is flat or has reversed.
    const T actual = sign * determinant(now);
    const T floored = greater(actual, T(0.1) * product(now));
    const auto counts =
        present && sign * initial_volume > T(0.01) * product(before) && floored > T(0);
    const T volume = select(counts, floored, T(0));
    const Matrix3<T> g =
        select(counts, sign / select(counts, floored, T(1)), T(0)) * cofactors(now);
    const Vector3<T> own = axis == 0   ? g.x
                           : axis == 1 ? g.y
                           : axis == 2 ? g.z
                                       : -(D == 3 ? g.x + g.y + g.z : g.x + g.y);
    sums.residual = madd(volume, (g * own) * (before - now), sums.residual);
    sums.flat_corners = sums.flat_corners + select(counts && actual < floored, T(1), T(0));
    sums.stiffness = madd(volume, dot(own, own), sums.stiffness);
    sums.volume = sums.volume + volume;
    sums.deformation = madd(select(counts, T(1) / select(counts, initial_volume, T(1)), T(0)),
                            transpose(cofactors(before)) * now, sums.deformation);
    sums.elements = sums.elements + select(counts, T(1), T(0));
  }

  template <class T>
  RANKINE_FUNCTION Matrix3<T> projection(const Batch<T>& nodes) const {
    if (nodes.most([&](Index n) { return boundary_indices[n] == inner_node ? 0 : 1; }) == 0)
      return Matrix3<T>::diagonal(T(1));
    const auto row = [&](Real3 Real3x3::*member, int number) {
      return Vector<T, 3>::of([&](int column) {
               return nodes.gather([&](Index n) -> Real {
                 const Index i = boundary_indices[n];
                 return i >= 0                                ? (along_walls[i].*member)[column]
                        : i == inner_node && column == number ? 1
                                                              : 0;
               });
             })
          .in_space();
    };
    return {row(&Real3x3::x, 0), row(&Real3x3::y, 1), row(&Real3x3::z, 2)};
  }
};

}  // namespace rankine::remap
