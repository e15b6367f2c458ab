// Beside a corner that is flat or reversed, Winslow's move may squeeze a thin cell sweep after
// sweep, and it does not open a corner that has closed.
#pragma once

#include "hydro/motion/rezone/cell_history.hpp"

namespace rankine::remap {

template <class T>
RANKINE_FUNCTION Vector3<T> shortened(const Vector3<T>& move, const T& longest) {
  const T length = norm(move);
  return select(length > longest, longest / select(length > longest, length, T(1)), T(1)) * move;
}

/// The sums for a step of Newton's method towards a goal for some quantities.
template <class T>
struct NewtonStep {
  Vector3<T> residual{T(0), T(0), T(0)};
  T stiffness{0};

  RANKINE_FUNCTION void add(const T& shortfall, const Vector3<T>& gradient) {
    residual = madd(shortfall, gradient, residual);
    stiffness = stiffness + dot(gradient, gradient);
  }
  RANKINE_FUNCTION T compliance() const { return T(1) / select(stiffness > T(0), stiffness, T(1)); }
};

/// Returns a safe move in place of Winslow's. `project` keeps a node on its walls.
template <Geometry G, class T>
RANKINE_FUNCTION Vector3<T> untangling_move(const MeshView<G>& mesh, const RecordView& paths,
                                            const Batch<T>& nodes, const Matrix3<T>& project,
                                            const Vector3<T>& winslow) {
  constexpr int D = dimension_of<G>;
  constexpr int corners = corners_in<G>;
  // A corner's edges should span this share of the volume that they span in a parallelepiped.
  const T least_share(0.2);

  NewtonStep<T> swelling;  // It raises the sum of the cells' ln V.
  NewtonStep<T> opening;   // It raises the corners that have less than their share.
  mesh.node_corners.for_each(nodes, [&](const Batch<T>& node_corners, const auto& present) {
    const auto cell = cells_at<corners>(mesh, paths, node_corners);
    // The volume must be exact: a twisted cell may have none left, although its corners have some.
    CornerVectors<T, corners> x;
    RANKINE_UNROLL
    for (int k = 0; k < corners; ++k) x[k] = cell.now[by_axes(k)];
    auto shape = cell_geometry(x);
    shape.b[0] = shape.b[corners - 1] = {T(0), T(0), T(0)};
    const T per_volume = select(present && magnitude(shape.volume) > T(0), shape.per_volume, T(0));
    swelling.add(T(0.25), per_volume * to_corners(shape.b)[0]);

    const T per_length = T(1) / norm(cell.initial[corners - 1] - cell.initial[0]);
    RANKINE_UNROLL
    for (int axis = -1; axis < D; ++axis) {
      const Matrix3<T> edges = cell.edges(cell.now, apex_along(axis));
      const Matrix3<T> g = (axis < 0 ? per_volume : -per_volume) * cofactors(edges);
      const T shortfall = least_share - dot(edges.x, g.x);
      const Matrix3<T> before = scaled<D>(cell.edges(cell.initial, apex_along(axis)), per_length);
      const auto counts = shortfall > T(0) && is_sound(before);
      const Vector3<T> gradient = select(counts, T(1), T(0)) * gradient_at_node<D>(g, axis);
      opening.add(shortfall, project * gradient);
      // If the walls leave only round-off of the gradient, that alone would choose a long move.
      opening.stiffness = madd(T(1e-3), dot(gradient, gradient), opening.stiffness);
    }
  });

  // A move of this length would change the volume of the thinnest cell by about all of it.
  const T thickness = root(swelling.compliance());
  return shortened(winslow, T(0.25) * thickness) +
         swelling.compliance() * (project * swelling.residual) +
         shortened(opening.compliance() * opening.residual, T(0.5) * thickness);
}

}  // namespace rankine::remap
