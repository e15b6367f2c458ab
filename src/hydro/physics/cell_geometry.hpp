#pragma once

#include <numbers>

#include "hydro/physics/tensors.hpp"

namespace rankine {

/// An axisymmetric cell is a ring: a quadrilateral that is revolved about the y axis.
enum class Geometry { planar, axisymmetric, spatial };

template <Geometry G>
inline constexpr int dimension_of = G == Geometry::spatial ? 3 : 2;
template <Geometry G>
inline constexpr std::size_t corners_in = corner_count(dimension_of<G>);

/// Returns `use(std::integral_constant<Geometry, geometry>())`.
template <class Use>
auto with_geometry(Geometry geometry, const Use& use) {
  if (geometry == Geometry::planar)
    return use(std::integral_constant<Geometry, Geometry::planar>());
  if (geometry == Geometry::spatial)
    return use(std::integral_constant<Geometry, Geometry::spatial>());
  return use(std::integral_constant<Geometry, Geometry::axisymmetric>());
}

template <class T, std::size_t N>
struct CellGeometry {
  Modes<T, N> x;
  Modes<T, N>
      b;  ///< ∂V/∂x, for modes 1 to N − 2. The volume depends on neither the first nor the last.
  T volume;  ///< Exact for the trilinear cell. In 2D, the area.
  T per_volume;
};

template <class T, int D>
RANKINE_FUNCTION Modes<T, 4> volume_gradient(const Modes<T, 4, D>& x) {
  Modes<T, 4> b;
  b[1] = T(0.25) * Vector3<T>{x[2].y, -x[2].x, T(0)};
  b[2] = T(0.25) * Vector3<T>{-x[1].y, x[1].x, T(0)};
  return b;
}

/// Of 64 V = [x1 x2 x4] + ([x1 x3 x5] + [x3 x2 x6] + [x5 x6 x4]) / 3, in triple products.
template <class T>
RANKINE_FUNCTION Modes<T, 8> volume_gradient(const Modes<T, 8>& x) {
  const T linear(1.0 / 64);
  const T warped(1.0 / 192);
  const Vector3<T> x3 = warped * x[3];
  const Vector3<T> x5 = warped * x[5];
  const Vector3<T> x6 = warped * x[6];
  const Vector3<T> x1 = linear * x[1];
  const Vector3<T> x2 = linear * x[2];
  Modes<T, 8> b;
  b[1] = cross_add(x2, x[4], cross(x3, x[5]));
  b[2] = cross_add(x[4], x1, cross(x6, x[3]));
  b[4] = cross_add(x1, x[2], cross(x5, x[6]));
  b[3] = cross_add(x5, x[1], cross(x[2], x6));
  b[5] = cross_add(x[1], x3, cross(x6, x[4]));
  b[6] = cross_add(x3, x[2], cross(x[4], x5));
  return b;
}

/// The volume is linear in any one coordinate of the corners. `b` is its gradient.
template <class T, std::size_t N, int D>
RANKINE_FUNCTION T volume_from(const Modes<T, N, D>& x, const Modes<T, N>& b) {
  T volume = x[1].x * b[1].x;
  RANKINE_UNROLL
  for (std::size_t m = 2; m < N - 1; ++m) volume = madd(x[m].x, b[m].x, volume);
  return volume;
}

template <class T, std::size_t N>
RANKINE_FUNCTION CellGeometry<T, N> cell_geometry(const CornerVectors<T, N>& positions) {
  CellGeometry<T, N> cell;
  cell.x = to_modes(positions);
  cell.b = volume_gradient(cell.x);
  cell.volume = volume_from(cell.x, cell.b);
  cell.per_volume = T(1) / cell.volume;
  return cell;
}

/// The trilinear map at a point of a cell, whose coordinates run from −1 to 1. Its lengths are N
/// times too long, as the modes are.
template <class T, std::size_t N, class Coordinate = Real>
struct PointInCell {
  std::array<Coordinate, N> shape{1};                ///< The modes' shape functions.
  Matrix3<T> tangents = Matrix3<T>::diagonal(T(0));  ///< In 2D the third is a unit vector.
  Vector3<T> offset{T(0), T(0), T(0)};               ///< From the mean of the corners.

  RANKINE_FUNCTION PointInCell(const Modes<T, N>& x, const Vector3<Coordinate>& at) {
    if (N == 4) tangents.z.z = T(1);
    RANKINE_UNROLL
    for (std::size_t m = 1; m < N; ++m) {
      const std::size_t lowest = m & -m;
      shape[m] = shape[m ^ lowest] * at[static_cast<int>(lowest / 2)];
      offset = madd(T(shape[m]), x[m], offset);
      if ((m & 1) != 0) tangents.x = madd(T(shape[m ^ 1]), x[m], tangents.x);
      if ((m & 2) != 0) tangents.y = madd(T(shape[m ^ 2]), x[m], tangents.y);
      if ((m & 4) != 0) tangents.z = madd(T(shape[m ^ 4]), x[m], tangents.z);
    }
  }
};

/// The coordinates of one of the points of Gauss's rule, which has two along each axis.
RANKINE_FUNCTION Real3 gauss_point(std::size_t point) {
  constexpr Real abscissa = std::numbers::inv_sqrt3_v<Real>;
  return Real3::of([&](int axis) { return (point >> axis & 1) != 0 ? abscissa : -abscissa; });
}

/// A face's share of its outward area at each of its corners, which is ∂V/∂x there. In 2D the
/// face is an edge from corner 0 to corner 1.
template <class T>
RANKINE_FUNCTION Vector3<T> corner_area(int dimension, const CornerVectors<T, 4>& face, int k) {
  if (dimension == 2)
    return T(0.5) * Vector3<T>{face[1].y - face[0].y, face[0].x - face[1].x, T(0)};
  const Vector3<T> next = face[(k + 1) % 4] - face[k];
  const Vector3<T> across = face[(k + 2) % 4] - face[k];
  const Vector3<T> previous = face[(k + 3) % 4] - face[k];
  return (cross(next, previous) + cross(next, across) + cross(across, previous)) / T(12);
}

}  // namespace rankine
