#pragma once

#include "hydro/physics/cell_geometry.hpp"

namespace rankine {

/// A cell's shape, and how it is changing. The letters are those of docs/scheme.md.
template <class T, std::size_t N>
struct CellMotion {
  T volume;
  T per_volume;        ///< 1/V. Throughout the code, `per_x` is the reciprocal of x.
  Modes<T, N> b;       ///< ∂V/∂x, for the modes from 1 to N − 2.
  Matrix3<T> areas;    ///< G = Σ b⊗b, without its factor N²/4.
  Matrix3<T> extents;  ///< H = Σ x⊗x, without its factor 4/N².

  Matrix3<T> strain;  ///< D, the symmetric part of the velocity gradient.
  T divergence;
  T gradient_squared;  ///< |L|², which unlike |D|² includes the spin.
  /// −r: the linear velocity field minus the true one, for the hourglass modes only.
  Modes<T, N> hourglass_velocity;
  Matrix3<T> hourglass_moment;  ///< −Σ r⊗x
};

template <class T, std::size_t N>
RANKINE_FUNCTION Matrix3<T> velocity_gradient(const CellGeometry<T, N>& shape,
                                              const Modes<T, N>& u) {
  return in_plane<N>(shape.per_volume * sum_of_outer<N - 2>(u, shape.b));
}

template <class T, std::size_t N>
RANKINE_FUNCTION CellMotion<T, N> cell_motion(const CellGeometry<T, N>& shape,
                                              const Modes<T, N>& u) {
  const Matrix3<T> gradient = velocity_gradient(shape, u);
  CellMotion<T, N> cell;
  cell.volume = shape.volume;
  cell.per_volume = shape.per_volume;
  RANKINE_UNROLL
  for (std::size_t m = 1; m < N; ++m) {
    if (is_hourglass_mode(m))
      cell.hourglass_velocity[m] = apply_add<N>(gradient, shape.x[m], -u[m]);
    if (m < N - 1) cell.b[m] = shape.b[m];
  }
  cell.strain = symmetric_part(gradient);
  cell.divergence = trace(gradient);
  cell.gradient_squared =
      dot_add(gradient.x, gradient.x,
              dot_add(gradient.y, gradient.y, N == 8 ? dot(gradient.z, gradient.z) : T(0)));
  cell.hourglass_moment = hourglass_outer(cell.hourglass_velocity, shape.x);
  cell.extents = sum_of_outer<N - 1>(shape.x, shape.x);
  cell.areas = sum_of_outer<N - 2>(shape.b, shape.b);
  return cell;
}

/// |D|, the Frobenius norm of the strain rate.
template <class T, std::size_t N>
RANKINE_FUNCTION T strain_rate(const CellMotion<T, N>& cell) {
  return root(contract<N>(cell.strain, cell.strain));
}

}  // namespace rankine
