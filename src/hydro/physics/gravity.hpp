// Gravity accelerates the nodes. If that were all, a column at rest would be unstable, since a
// cell's one pressure cannot balance its weight in every mode. So a cell also pushes with the
// hydrostatic variation of the pressure within it.
#pragma once

#include "hydro/physics/volume.hpp"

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

// The next two add ρ ∮ g·(x − x_c) N n dS − m g to the forces on the modes, about the centroid x_c,
// for corners that have equal masses m.

/// In 2D it is found as a volume integral, for which Gauss's rule with two points along each axis
/// is exact.
template <Geometry G, class T>
RANKINE_FUNCTION void add_hydrostatic_forces(const Modes<T, 4>& x, const T& mass,
                                             const Vector3<T>& g, Modes<T, 4>& forces) {
  constexpr bool is_ring = G == Geometry::axisymmetric;
  Modes<T, 4> pushes;    // They lack the centroid's term.
  Modes<T, 4> gradient;  // This is ∂V/∂x.
  RANKINE_UNROLL
  for (std::size_t m = 0; m < 4; ++m) pushes[m] = gradient[m] = {T(0), T(0), T(0)};
  T volume(0);
  T moment(0);

  RANKINE_KEEP_ROLLED
  for (std::size_t point = 0; point < 4; ++point) {
    const auto [shape, tangents, offset] = PointInCell<T, 4>(x, gauss_point(point));
    const T radius = is_ring ? x[0].x + offset.x : T(1);
    const Matrix3<T> normals = radius * cofactors(tangents);
    const T jacobian = determinant(tangents);
    const T potential = dot(g, offset);
    volume = madd(radius, jacobian, volume);
    moment = madd(radius * jacobian, potential, moment);
    RANKINE_UNROLL
    for (std::size_t m = 0; m < 4; ++m) {
      Vector3<T> slope{is_ring ? T(shape[m]) * jacobian : T(0), T(0), T(0)};
      if ((m & 1) != 0) slope = madd(T(shape[m ^ 1]), normals.x, slope);
      if ((m & 2) != 0) slope = madd(T(shape[m ^ 2]), normals.y, slope);
      gradient[m] += slope;
      pushes[m] = madd(potential, slope, pushes[m]);
      if (m > 0) pushes[m] = madd(T(shape[m]) * radius * jacobian, g, pushes[m]);
    }
  }
  const T per_volume = T(1) / volume;
  RANKINE_UNROLL
  for (std::size_t m = 0; m < 4; ++m)
    forces[m] += T(0.25) * mass * per_volume * madd(-moment * per_volume, gradient[m], pushes[m]);
}

/// Renames a cell's axes, so that the second becomes the first. Three turns restore them.
template <class T>
RANKINE_FUNCTION void turn_axes(Modes<T, 8>& a) {
  a = {{a[0], a[2], a[4], a[6], a[1], a[3], a[5], a[7]}};
}

/// Adds the push of the pressure slope·x on the side at `sign` along the first axis, and its
/// moment. The side is at e₀ + e₁ s + e₂ t + e₃ s t from the mean of the corners, and its area is
/// (n₀ + n₁ s + n₂ t) ds dt.
template <class T>
RANKINE_FUNCTION void push_side(const Modes<T, 8>& x, const T& sign, const Vector3<T>& slope,
                                Modes<T, 8>& forces, T& moment) {
  std::array<Vector3<T>, 4> e;
  std::array<T, 4> p;
  RANKINE_UNROLL
  for (std::size_t j = 0; j < 4; ++j) {
    e[j] = j == 0 ? sign * x[1] : madd(sign, x[2 * j + 1], x[2 * j]);
    p[j] = dot(slope, e[j]);
  }
  const std::array<Vector3<T>, 3> n{cross(e[1], e[2]), cross(e[1], e[3]), cross(e[3], e[2])};
  RANKINE_UNROLL
  for (std::size_t j = 0; j < 4; ++j) {
    // The mean of s² or of t² is a third, and that of any odd power is zero.
    const auto term = [&](std::size_t k) {
      const std::size_t squared = j | k;
      return squared == 0 ? p[0] : T(squared == 3 ? 1.0 / 9 : 1.0 / 3) * p[j ^ k];
    };
    const Vector3<T> push = madd(term(2), n[2], madd(term(1), n[1], term(0) * n[0]));
    if (j > 0) forces[2 * j] = madd(sign, push, forces[2 * j]);
    forces[2 * j + 1] += push;
    moment = madd(sign, dot(e[j], push), moment);
  }
}

/// In 3D each side's integral has a closed form, which takes half of the arithmetic. The loops stay
/// rolled, since a GPU's compiler would otherwise interleave the sides, and run out of registers.
template <Geometry G, class T>
RANKINE_FUNCTION void add_hydrostatic_forces(Modes<T, 8> x, const T& mass, const Vector3<T>& g,
                                             Modes<T, 8>& forces) {
  const T per_volume = T(1) / volume_of<G>(x);
  // Each of three lengths and the shape function is 8 times too large, and ∫ ds dt is 4.
  const Vector3<T> slope = T(1.0 / 1024) * mass * per_volume * g;
  T moment(0);  // By the divergence theorem, this becomes 4 ∫ p dV.
  RANKINE_KEEP_ROLLED
  for (int axis = 0; axis < 3; ++axis) {
    RANKINE_KEEP_ROLLED
    for (int sign = -1; sign <= 1; sign += 2) push_side(x, T(sign), slope, forces, moment);
    turn_axes(x);
    turn_axes(forces);
  }
  const Modes<T, 8> b = volume_gradient(x);
  const T mean_pressure = T(0.25) * moment * per_volume;
  RANKINE_UNROLL
  for (std::size_t m = 1; m < 7; ++m) forces[m] = madd(-mean_pressure, b[m], forces[m]);
}

}  // namespace rankine
