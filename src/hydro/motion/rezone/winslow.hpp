#pragma once

#include "hydro/motion/rezone/staying_nodes.hpp"
#include "hydro/motion/rezone/untangling.hpp"

namespace rankine::remap {

/// One Jacobi sweep of Winslow's equations, which make the initial coordinates harmonic functions
/// of the present ones. Each corner of a cell is a linear finite element.
template <Geometry G>
struct WinslowSweep {
  static constexpr int D = dimension_of<G>;

  MeshView<G> mesh;
  RecordView paths;
  FieldView<Node, const Index> boundary_indices;
  /// The projection of each of the boundary's nodes onto its walls, now and in the initial mesh.
  ArrayView<const Real3x3> along_walls, along_initial_walls;
  FieldView<Node, Real3> target;

  template <class T>
  struct Sums {
    Vector3<T> residual{T(0), T(0), T(0)};  ///< The Laplacian of x₀ − x.
    Vector3<T> outward{T(0), T(0), T(0)};   ///< That of x, which is the normal at a wall.
    T stiffness{0};
    T volume{0};
    Matrix3<T> deformation = Matrix3<T>::diagonal(T(0));  ///< The sum of the transposes of A.
    T elements{0};
    T flat_corners{0};
  };

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& nodes) const {
    Sums<T> sums;
    mesh.node_corners.for_each(nodes, [&](const Batch<T>& corners, const auto& present) {
      const auto cell = cells_at<(D == 3 ? 7 : 4)>(mesh, paths, corners);
      RANKINE_UNROLL
      for (int axis = -1; axis < D; ++axis) add_element(cell, axis, present, sums);
    });

    // A node may have slid round a curved wall, so x₀ and x are each projected in their own frame.
    const Matrix3<T> project = projection(nodes, along_walls);
    const Matrix3<T> project_initial = projection(nodes, along_initial_walls);
    const Vector3<T> residual =
        project_initial * sums.residual + (project_initial * sums.outward - project * sums.outward);
    const auto movable = sums.stiffness > T(0);
    const T per_stiffness = T(1) / select(movable, sums.stiffness, T(1));
    Vector3<T> move = (T(0.5) * per_stiffness / greater(sums.elements, T(1))) *
                      (project * (residual * sums.deformation));
    move = shortened(move, T(0.25) * root(sums.volume * per_stiffness));
    if (const auto beside_flat = sums.flat_corners > T(0); any(beside_flat)) {
      const Vector3<T> safe = untangling_move(mesh, paths, nodes, project, move);
      move = madd(select(beside_flat, T(1), T(0)), safe - move, move);
    }
    nodes.scatter(move + paths.load<0, D>(nodes).template vector<D>(0).in_space(),
                  [&](Index n, const Real3& value) { target[Node{n}] = value; });
  }

  /// A share of the product of the edges' lengths. Where the volume is well above that, as in most
  /// corners, zero serves as well, and saves the roots.
  template <class T>
  RANKINE_FUNCTION static T floor_near(const T& volume, const Matrix3<T>& a, double share) {
    if (!any(!(volume * magnitude(volume) > T(2 * share * share) * squared_edge_product(a))))
      return T(0);
    return T(share) * (root(dot(a.x, a.x) * dot(a.y, a.y)) * (D == 3 ? norm(a.z) : T(1)));
  }

  template <class T, class Mask>
  RANKINE_FUNCTION static void add_element(const CellHistory<D, T>& cell, int axis,
                                           const Mask& present, Sums<T>& sums) {
    const int apex = apex_along(axis);
    const Matrix3<T> before = cell.edges(cell.initial, apex);
    const Matrix3<T> now = cell.edges(cell.now, apex);
    const T initial_volume = determinant(before);
    const T sign = select(initial_volume > T(0), T(1), T(-1));
    // The floor keeps the weights bounded at a corner that is flat or has reversed.
    const T actual = sign * determinant(now);
    const T floored = greater(actual, floor_near(actual, now, 0.1));
    const T size = sign * initial_volume;
    const auto counts = present && size > floor_near(size, before, 0.01) && floored > T(0);
    const T volume = select(counts, floored, T(0));
    const Matrix3<T> g =
        select(counts, sign / select(counts, floored, T(1)), T(0)) * cofactors(now);
    const Vector3<T> own = gradient_at_node<D>(g, axis);
    sums.residual = madd(volume, (g * own) * (before - now), sums.residual);
    sums.outward = madd(select(counts, actual, T(0)), own, sums.outward);
    sums.flat_corners = sums.flat_corners + select(counts && actual < floored, T(1), T(0));
    sums.stiffness = madd(volume, dot(own, own), sums.stiffness);
    sums.volume = sums.volume + volume;
    sums.deformation = madd(select(counts, T(1) / select(counts, initial_volume, T(1)), T(0)),
                            transpose(cofactors(before)) * now, sums.deformation);
    sums.elements = sums.elements + select(counts, T(1), T(0));
  }

  template <class T>
  RANKINE_FUNCTION Matrix3<T> projection(const Batch<T>& nodes,
                                         const ArrayView<const Real3x3>& at_walls) const {
    if (nodes.most([&](Index n) { return boundary_indices[Node{n}] == inner_node ? 0 : 1; }) == 0)
      return Matrix3<T>::diagonal(T(1));
    const auto row = [&](Real3 Real3x3::*member, int number) {
      return Vector<T, 3>::of([&](int column) {
               return nodes.gather([&](Index n) -> Real {
                 const Index i = boundary_indices[Node{n}];
                 return i >= 0                                ? (at_walls[i].*member)[column]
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
