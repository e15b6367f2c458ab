#pragma once

#include <type_traits>

#include "accel/scalar.hpp"

namespace rankine {

/// A vector in space. T is a floating-point type, or Lanes of one.
template <class T>
struct Vector3 {
  T x, y, z;

  RANKINE_FUNCTION T& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  RANKINE_FUNCTION const T& operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }

  RANKINE_FUNCTION friend Vector3 operator+(const Vector3& a, const Vector3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  RANKINE_FUNCTION friend Vector3 operator-(const Vector3& a, const Vector3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  RANKINE_FUNCTION friend Vector3 operator-(const Vector3& a) { return {-a.x, -a.y, -a.z}; }
  RANKINE_FUNCTION friend Vector3 operator*(const T& s, const Vector3& a) {
    return {s * a.x, s * a.y, s * a.z};
  }
  RANKINE_FUNCTION friend Vector3 operator*(const Vector3& a, const T& s) { return s * a; }
  RANKINE_FUNCTION friend Vector3 operator/(const Vector3& a, const T& s) {
    return {a.x / s, a.y / s, a.z / s};
  }
  RANKINE_FUNCTION friend bool operator==(const Vector3& a, const Vector3& b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
  }
  RANKINE_FUNCTION Vector3& operator+=(const Vector3& a) { return *this = *this + a; }
  RANKINE_FUNCTION Vector3& operator-=(const Vector3& a) { return *this = *this - a; }
};

using Real3 = Vector3<Real>;

/// Set-up and output work in double, whatever the precision of the fields.
using Point = Vector3<double>;

template <class To, class From>
RANKINE_FUNCTION Vector3<To> vector_cast(const Vector3<From>& a) {
  return {static_cast<To>(a.x), static_cast<To>(a.y), static_cast<To>(a.z)};
}

/// s a + b
template <class T>
RANKINE_FUNCTION Vector3<T> madd(const std::type_identity_t<T>& s, const Vector3<T>& a,
                                 const Vector3<T>& b) {
  return {madd(s, a.x, b.x), madd(s, a.y, b.y), madd(s, a.z, b.z)};
}

template <class T>
RANKINE_FUNCTION T dot(const Vector3<T>& a, const Vector3<T>& b) {
  return madd(a.z, b.z, madd(a.y, b.y, a.x * b.x));
}

/// a·b + c
template <class T>
RANKINE_FUNCTION T dot_add(const Vector3<T>& a, const Vector3<T>& b, const T& c) {
  return madd(a.z, b.z, madd(a.y, b.y, madd(a.x, b.x, c)));
}

template <class T>
RANKINE_FUNCTION Vector3<T> cross(const Vector3<T>& a, const Vector3<T>& b) {
  return {madd(a.y, b.z, -(a.z * b.y)), madd(a.z, b.x, -(a.x * b.z)), madd(a.x, b.y, -(a.y * b.x))};
}

/// a×b + c
template <class T>
RANKINE_FUNCTION Vector3<T> cross_add(const Vector3<T>& a, const Vector3<T>& b,
                                      const Vector3<T>& c) {
  return {madd(a.y, b.z, madd(-a.z, b.y, c.x)), madd(a.z, b.x, madd(-a.x, b.z, c.y)),
          madd(a.x, b.y, madd(-a.y, b.x, c.z))};
}

template <class T>
RANKINE_FUNCTION T norm(const Vector3<T>& a) {
  return root(dot(a, a));
}

template <class T>
RANKINE_FUNCTION Vector3<T> normalized(const Vector3<T>& a) {
  return a / norm(a);
}

template <class T>
bool is_finite(const Vector3<T>& a) {
  return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

}  // namespace rankine
