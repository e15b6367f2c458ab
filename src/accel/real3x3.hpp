#pragma once

#include "accel/real3.hpp"

namespace rankine {

/// A 3×3 matrix, by rows.
template <class T>
struct Matrix3 {
  Vector3<T> x, y, z;

  RANKINE_FUNCTION static Matrix3 diagonal(const T& s) {
    return {{s, T(0), T(0)}, {T(0), s, T(0)}, {T(0), T(0), s}};
  }

  RANKINE_FUNCTION friend Matrix3 operator+(const Matrix3& a, const Matrix3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  RANKINE_FUNCTION friend Matrix3 operator-(const Matrix3& a, const Matrix3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  RANKINE_FUNCTION friend Matrix3 operator*(const T& s, const Matrix3& a) {
    return {s * a.x, s * a.y, s * a.z};
  }
  RANKINE_FUNCTION friend Vector3<T> operator*(const Matrix3& a, const Vector3<T>& v) {
    return {dot(a.x, v), dot(a.y, v), dot(a.z, v)};
  }
  RANKINE_FUNCTION friend Vector3<T> operator*(const Vector3<T>& v, const Matrix3& a) {
    return madd(v.z, a.z, madd(v.y, a.y, v.x * a.x));
  }
  RANKINE_FUNCTION friend Matrix3 operator*(const Matrix3& a, const Matrix3& b) {
    return {a.x * b, a.y * b, a.z * b};
  }
  RANKINE_FUNCTION friend bool operator==(const Matrix3& a, const Matrix3& b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
  }
};

using Real3x3 = Matrix3<Real>;

/// s a + b
template <class T>
RANKINE_FUNCTION Matrix3<T> madd(const std::type_identity_t<T>& s, const Matrix3<T>& a,
                                 const Matrix3<T>& b) {
  return {madd(s, a.x, b.x), madd(s, a.y, b.y), madd(s, a.z, b.z)};
}

/// a v + w
template <class T>
RANKINE_FUNCTION Vector3<T> madd(const Matrix3<T>& a, const Vector3<T>& v, const Vector3<T>& w) {
  return {dot_add(a.x, v, w.x), dot_add(a.y, v, w.y), dot_add(a.z, v, w.z)};
}

/// u⊗v
template <class T>
RANKINE_FUNCTION Matrix3<T> outer(const Vector3<T>& u, const Vector3<T>& v) {
  return {u.x * v, u.y * v, u.z * v};
}

/// u⊗v + a
template <class T>
RANKINE_FUNCTION Matrix3<T> outer_add(const Vector3<T>& u, const Vector3<T>& v,
                                      const Matrix3<T>& a) {
  return {madd(u.x, v, a.x), madd(u.y, v, a.y), madd(u.z, v, a.z)};
}

template <class T>
RANKINE_FUNCTION Matrix3<T> transpose(const Matrix3<T>& a) {
  return {{a.x.x, a.y.x, a.z.x}, {a.x.y, a.y.y, a.z.y}, {a.x.z, a.y.z, a.z.z}};
}

template <class T>
RANKINE_FUNCTION T trace(const Matrix3<T>& a) {
  return a.x.x + a.y.y + a.z.z;
}

template <class T>
RANKINE_FUNCTION T determinant(const Matrix3<T>& a) {
  return dot(a.x, cross(a.y, a.z));
}

template <class T>
RANKINE_FUNCTION Matrix3<T> cofactors(const Matrix3<T>& a) {
  return {cross(a.y, a.z), cross(a.z, a.x), cross(a.x, a.y)};
}

template <class T>
RANKINE_FUNCTION Matrix3<T> inverse(const Matrix3<T>& a) {
  return (T(1) / determinant(a)) * transpose(cofactors(a));
}

/// (a + aᵀ)/2
template <class T>
RANKINE_FUNCTION Matrix3<T> symmetric_part(const Matrix3<T>& a) {
  const T xy = T(0.5) * (a.x.y + a.y.x);
  const T xz = T(0.5) * (a.x.z + a.z.x);
  const T yz = T(0.5) * (a.y.z + a.z.y);
  return {{a.x.x, xy, xz}, {xy, a.y.y, yz}, {xz, yz, a.z.z}};
}

/// The symmetric matrix with a's upper triangle. The compiler drops the work for the lower one.
template <class T>
RANKINE_FUNCTION Matrix3<T> from_upper_triangle(const Matrix3<T>& a) {
  return {a.x, {a.x.y, a.y.y, a.y.z}, {a.x.z, a.y.z, a.z.z}};
}

/// a:b of two symmetric matrices. It reads their upper triangles only, so the compiler drops the
/// work that would fill the lower ones.
template <class T>
RANKINE_FUNCTION T contract_symmetric(const Matrix3<T>& a, const Matrix3<T>& b) {
  const T diagonal = madd(a.z.z, b.z.z, madd(a.y.y, b.y.y, a.x.x * b.x.x));
  const T upper = madd(a.y.z, b.y.z, madd(a.x.z, b.x.z, a.x.y * b.x.y));
  return madd(T(2), upper, diagonal);
}

}  // namespace rankine
