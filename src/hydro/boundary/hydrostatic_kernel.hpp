#pragma once

#include <numbers>

#include "hydro/boundary/host/layout.hpp"
#include "hydro/physics/gravity.hpp"
#include "hydro/physics/volume.hpp"
#include "mesh/field.hpp"

namespace rankine::boundary {

/// A node on a curved wall slides across one normal, which balances a uniform pressure. Under
/// gravity its faces bear different pressures, and the difference would push it along the wall.
/// This finds that force at each corner of each wall face: ρ ∫ g·(x − x_k) N_k n dS, which Gauss's
/// rule gives exactly.
struct FindHydrostaticPushes {
  Geometry geometry;
  Real3 gravity;
  ArrayView<const BoundaryFace> faces;
  ArrayView<const Corners> cell_nodes;  ///< Those of each face's cell.
  FieldView<Node, const Real3> x;
  FieldView<Cell, const Real> mass, fall;
  ArrayView<Real4> pushes;

  RANKINE_FUNCTION void operator()(Index f) const {
    const BoundaryFace& face = faces[f];
    CornerVectors<Real, max_corners> cell;
    RANKINE_UNROLL
    for (int k = 0; k < max_corners; ++k) cell[k] = x[cell_nodes[f][k]];
    const Real density =
        supported_share(fall[face.cell]) * mass[face.cell] / volume_in(geometry, cell);
    const int corners = geometry == Geometry::spatial ? 4 : 2;
    RANKINE_KEEP_ROLLED
    for (int k = 0; k < corners; ++k) {
      const auto to_corner = [&](int step) {
        return x[face.corners[(k + step) % corners]] - x[face.corners[k]];
      };
      const Real3 push = corners == 4 ? on_face(to_corner(1), to_corner(3), to_corner(2))
                                      : on_edge(to_corner(1), x[face.corners[k]].x, k);
      pushes[f * corners + k] = {density * push, 0};
    }
  }

  RANKINE_FUNCTION Real3 on_edge(const Real3& edge, Real radius, int end) const {
    const Real turn =
        geometry == Geometry::axisymmetric ? std::numbers::pi_v<Real> * (2 * radius + edge.x) : 1;
    return (end == 0 ? turn : -turn) * dot(gravity, edge) / 6 * Real3{edge.y, -edge.x, 0};
  }

  /// The vectors lead to the next corner, the one before, and the opposite one.
  RANKINE_FUNCTION Real3 on_face(const Real3& next, const Real3& before,
                                 const Real3& opposite) const {
    const Real3 twist = opposite - next - before;
    Real3 sum{};
    RANKINE_KEEP_ROLLED
    for (int point = 0; point < 4; ++point) {
      constexpr Real offset = std::numbers::inv_sqrt3_v<Real> / 2;
      const Real s = Real(0.5) + ((point & 1) != 0 ? offset : -offset);
      const Real t = Real(0.5) + ((point & 2) != 0 ? offset : -offset);
      sum += (1 - s) * (1 - t) / 4 * dot(gravity, s * next + t * before + s * t * twist) *
             cross(next + t * twist, before + s * twist);
    }
    return sum;
  }
};

}  // namespace rankine::boundary
