#pragma once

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
  /// The volume depends on neither the first mode nor the last.
  static constexpr std::size_t shaping_modes = N - 2;

  Modes<T, N> x;
  Modes<T, N> b;  ///< ∂V/∂x, for modes 1 to shaping_modes.
  T volume;       ///< Exact for the trilinear cell. In 2D, the area.
  T per_volume;
};

template <class T>
RANKINE_FUNCTION Modes<T, 4> volume_gradient(const Modes<T, 4>& x) {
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

template <class T, std::size_t N>
RANKINE_FUNCTION CellGeometry<T, N> cell_geometry(const CornerVectors<T, N>& positions) {
  CellGeometry<T, N> cell;
  cell.x = to_modes(positions);
  cell.b = volume_gradient(cell.x);
  // The volume is linear in any one coordinate of the corners.
  cell.volume = cell.x[1].x * cell.b[1].x;
  RANKINE_UNROLL
  for (std::size_t m = 2; m <= cell.shaping_modes; ++m) {
    cell.volume = madd(cell.x[m].x, cell.b[m].x, cell.volume);
  }
  cell.per_volume = T(1) / cell.volume;
  return cell;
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
