#pragma once

#include <type_traits>
#include <utility>

#include "accel/scalar.hpp"

namespace rankine {

/// The third component of a vector in a plane. It takes no register, and its arithmetic does
/// nothing.
struct NoComponent {
  RANKINE_FUNCTION NoComponent operator+(NoComponent) const { return {}; }
  RANKINE_FUNCTION NoComponent operator-(NoComponent) const { return {}; }
  template <class T>
  RANKINE_FUNCTION friend NoComponent operator*(const T&, NoComponent) {
    return {};
  }
  template <class T>
  RANKINE_FUNCTION friend NoComponent madd(const T&, NoComponent, NoComponent) {
    return {};
  }
  template <class T>
  RANKINE_FUNCTION friend T madd(NoComponent, NoComponent, const T& sum) {
    return sum;
  }
};

/// A vector with D = 2 or 3 components. T is a floating-point type, or Lanes of one.
template <class T, int D>
struct Vector {
  T x, y;
  // It is not [[no_unique_address]], with which nvcc 12.9 lays out arrays of vectors wrongly.
  std::conditional_t<D == 3, T, NoComponent> z;

  /// The vector of `component(axis)`.
  template <class Component>
  RANKINE_FUNCTION static Vector of(const Component& component) {
    if constexpr (D == 3)
      return {component(0), component(1), component(2)};
    else
      return {component(0), component(1), {}};
  }
  RANKINE_FUNCTION static Vector zero() {
    return of([](int) { return T(0); });
  }
  RANKINE_FUNCTION Vector<T, 3> in_space() const { return {x, y, D == 3 ? (*this)[2] : T(0)}; }

  RANKINE_FUNCTION T& operator[](int axis) { return const_cast<T&>(std::as_const(*this)[axis]); }
  RANKINE_FUNCTION const T& operator[](int axis) const {
    if constexpr (D == 3)
      return axis == 0 ? x : axis == 1 ? y : z;
    else
      return axis == 0 ? x : y;
  }

  RANKINE_FUNCTION friend Vector operator+(const Vector& a, const Vector& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  RANKINE_FUNCTION friend Vector operator-(const Vector& a, const Vector& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  RANKINE_FUNCTION friend Vector operator-(const Vector& a) { return {-a.x, -a.y, -a.z}; }
  RANKINE_FUNCTION friend Vector operator*(const T& s, const Vector& a) {
    return {s * a.x, s * a.y, s * a.z};
  }
  RANKINE_FUNCTION friend Vector operator*(const Vector& a, const T& s) { return s * a; }
  RANKINE_FUNCTION friend Vector operator/(const Vector& a, const T& s) {
    return {a.x / s, a.y / s, a.z / s};
  }
  RANKINE_FUNCTION friend bool operator==(const Vector& a, const Vector& b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
  }
  RANKINE_FUNCTION Vector& operator+=(const Vector& a) { return *this = *this + a; }
  RANKINE_FUNCTION Vector& operator-=(const Vector& a) { return *this = *this - a; }
};

template <class T>
using Vector3 = Vector<T, 3>;
using Real3 = Vector3<Real>;

/// Set-up and output work in double, whatever the precision of the fields.
using Point = Vector3<double>;

template <class To, class From>
RANKINE_FUNCTION Vector3<To> vector_cast(const Vector3<From>& a) {
  return {static_cast<To>(a.x), static_cast<To>(a.y), static_cast<To>(a.z)};
}

/// The first D components.
template <int D, class T>
RANKINE_FUNCTION Vector<T, D> in_dimension(const Vector3<T>& a) {
  return Vector<T, D>::of([&](int axis) { return a[axis]; });
}

/// s a + b
template <class T, int D>
RANKINE_FUNCTION Vector<T, D> madd(const std::type_identity_t<T>& s, const Vector<T, D>& a,
                                   const Vector<T, D>& b) {
  return {madd(s, a.x, b.x), madd(s, a.y, b.y), madd(s, a.z, b.z)};
}

template <class T, int D>
RANKINE_FUNCTION T dot(const Vector<T, D>& a, const Vector<T, D>& b) {
  return madd(a.z, b.z, madd(a.y, b.y, a.x * b.x));
}

/// a·b + c
template <class T, int D>
RANKINE_FUNCTION T dot_add(const Vector<T, D>& a, const Vector<T, D>& b, const T& c) {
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
