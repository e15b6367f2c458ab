// Gravity accelerates the nodes. If that were all, a column at rest would be unstable, since a
// cell's one pressure cannot balance its weight in every mode. So a cell also pushes with the
// hydrostatic variation of the pressure within it.
#pragma once

#include <numbers>

#include "hydro/physics/cell_geometry.hpp"

namespace rankine {

/// The share of its weight that a cell bears, given its recent acceleration over g. It keeps all of
/// it until it falls at a quarter of g, and has none from three quarters.
template <class T>
RANKINE_FUNCTION T supported_share(const T& fall) {
  return lesser(greater(madd(T(-2), fall, T(1.5)), T(0)), T(1));
}

/// Cold material has no other limit on its step. This rate keeps its fall in one step from rest
/// within an eighth of a cell.
template <class T>
RANKINE_FUNCTION T falling_rate(const Real3& gravity, const T& per_thickness) {
  return root(T(4 * norm(gravity)) * per_thickness);
}

/// The forces on the modes: ρ ∮ g·(x − x_c) N n dS − m g, about the centroid x_c, for corners that
/// have equal masses m. They are found as a volume integral, for which Gauss's rule with two points
/// along each axis is exact.
template <Geometry G, class T, std::size_t N>
RANKINE_FUNCTION Modes<T, N> hydrostatic_forces(const Modes<T, N>& x, const T& mass,
                                                const Real3& gravity) {
  constexpr bool is_ring = G == Geometry::axisymmetric;
  const Vector3<T> g{T(gravity.x), T(gravity.y), T(gravity.z)};
  const Vector3<T> zero{T(0), T(0), T(0)};
  Modes<T, N> forces;    // They lack the centroid's term until the end.
  Modes<T, N> gradient;  // This is ∂V/∂x.
  RANKINE_UNROLL
  for (std::size_t m = 0; m < N; ++m) forces[m] = gradient[m] = zero;
  T volume(0);
  T moment(0);

  RANKINE_KEEP_ROLLED
  for (std::size_t point = 0; point < N; ++point) {
    const auto [shape, tangents, offset] = PointInCell<T, N>(x, gauss_point(point));
    const T radius = is_ring ? x[0].x + offset.x : T(1);
    const Matrix3<T> normals = radius * cofactors(tangents);
    const T jacobian = determinant(tangents);
    const T potential = dot(g, offset);
    volume = madd(radius, jacobian, volume);
    moment = madd(radius * jacobian, potential, moment);
    RANKINE_UNROLL
    for (std::size_t m = 0; m < N; ++m) {
      Vector3<T> slope{is_ring ? T(shape[m]) * jacobian : T(0), T(0), T(0)};
      if ((m & 1) != 0) slope = madd(T(shape[m ^ 1]), normals.x, slope);
      if ((m & 2) != 0) slope = madd(T(shape[m ^ 2]), normals.y, slope);
      if ((m & 4) != 0) slope = madd(T(shape[m ^ 4]), normals.z, slope);
      gradient[m] += slope;
      forces[m] = madd(potential, slope, forces[m]);
      if (m > 0) forces[m] = madd(T(shape[m]) * radius * jacobian, g, forces[m]);
    }
  }
  const T per_volume = T(1) / volume;
  RANKINE_UNROLL
  for (std::size_t m = 0; m < N; ++m)
    forces[m] = T(1.0 / N) * mass * per_volume * madd(-moment * per_volume, gradient[m], forces[m]);
  return forces;
}

}  // namespace rankine
