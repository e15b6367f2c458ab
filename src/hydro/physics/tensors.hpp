// Products of the tensors of a cell with N corners. In 2D a vector has no z, and a tensor couples z
// to nothing else: only the hoop direction of a ring, or the stress of a solid, has a zz. These
// functions skip the zeros, and the compiler then drops the work that would have made them.
#pragma once

#include "accel/real3x3.hpp"
#include "hydro/modes.hpp"

namespace rankine {

/// The tensor without the parts that are zero in a plane.
template <std::size_t N, class T>
RANKINE_FUNCTION Matrix3<T> in_plane(const Matrix3<T>& a) {
  if constexpr (N == 8) return a;
  return {{a.x.x, a.x.y, T(0)}, {a.y.x, a.y.y, T(0)}, {T(0), T(0), T(0)}};
}

/// Σ a⊗b over the modes from 1 to `Last`.
template <std::size_t Last, class T, std::size_t N>
RANKINE_FUNCTION Matrix3<T> sum_of_outer(const Modes<T, N>& a, const Modes<T, N>& b) {
  Matrix3<T> sum = outer(a[1], b[1]);
  RANKINE_UNROLL
  for (std::size_t m = 2; m <= Last; ++m) sum = outer_add(a[m], b[m], sum);
  return in_plane<N>(sum);
}

/// Σ a⊗b over the hourglass modes, of which the first is mode 3.
template <class T, std::size_t N>
RANKINE_FUNCTION Matrix3<T> hourglass_outer(const Modes<T, N>& a, const Modes<T, N>& b) {
  Matrix3<T> sum = outer(a[3], b[3]);
  RANKINE_UNROLL
  for (std::size_t m = 5; m < N; ++m) sum = outer_add(a[m], b[m], sum);
  return in_plane<N>(sum);
}

/// a·b
template <std::size_t N, class T>
RANKINE_FUNCTION T dot_in(const Vector3<T>& a, const Vector3<T>& b) {
  if constexpr (N == 8) return dot(a, b);
  return madd(a.y, b.y, a.x * b.x);
}

/// a v
template <std::size_t N, class T>
RANKINE_FUNCTION Vector3<T> apply(const Matrix3<T>& a, const Vector3<T>& v) {
  if constexpr (N == 8) return a * v;
  return {madd(a.x.y, v.y, a.x.x * v.x), madd(a.y.y, v.y, a.y.x * v.x), T(0)};
}

/// a v + w
template <std::size_t N, class T>
RANKINE_FUNCTION Vector3<T> apply_add(const Matrix3<T>& a, const Vector3<T>& v,
                                      const Vector3<T>& w) {
  if constexpr (N == 8) return madd(a, v, w);
  return {madd(a.x.y, v.y, madd(a.x.x, v.x, w.x)), madd(a.y.y, v.y, madd(a.y.x, v.x, w.y)), T(0)};
}

/// a a
template <std::size_t N, class T>
RANKINE_FUNCTION Matrix3<T> square(const Matrix3<T>& a) {
  if constexpr (N == 8) return a * a;
  return {madd(a.x.y, a.y, a.x.x * a.x), madd(a.y.y, a.y, a.y.x * a.x), a.z.z * a.z};
}

/// a:b of two symmetric tensors.
template <std::size_t N, class T>
RANKINE_FUNCTION T contract(const Matrix3<T>& a, const Matrix3<T>& b) {
  if constexpr (N == 8) return contract_symmetric(a, b);
  return madd(T(2), a.x.y * b.x.y, madd(a.z.z, b.z.z, madd(a.y.y, b.y.y, a.x.x * b.x.x)));
}

}  // namespace rankine
