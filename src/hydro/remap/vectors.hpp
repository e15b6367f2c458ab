// Vectors with as many components as the mesh has dimensions, so that a 2D remap does no work for
// z.
#pragma once

#include <array>

#include "accel/real3.hpp"
#include "mesh/corners.hpp"

namespace rankine::remap {

template <class T, int D>
struct Vector {
  std::array<T, D> components;

  RANKINE_FUNCTION T& operator[](int axis) { return components[axis]; }
  RANKINE_FUNCTION const T& operator[](int axis) const { return components[axis]; }

  /// The vector of `component(axis)`.
  template <class Component>
  RANKINE_FUNCTION static Vector of(const Component& component) {
    Vector made;
    RANKINE_UNROLL
    for (int axis = 0; axis < D; ++axis) made[axis] = component(axis);
    return made;
  }
  RANKINE_FUNCTION static Vector zero() {
    return of([](int) { return T(0); });
  }

  RANKINE_FUNCTION Vector3<T> in_space() const {
    return {components[0], components[1], D == 3 ? components[D - 1] : T(0)};
  }

  RANKINE_FUNCTION Vector operator+(const Vector& b) const {
    return of([&](int i) { return components[i] + b[i]; });
  }
  RANKINE_FUNCTION Vector operator-(const Vector& b) const {
    return of([&](int i) { return components[i] - b[i]; });
  }
  RANKINE_FUNCTION Vector operator*(const T& s) const {
    return of([&](int i) { return components[i] * s; });
  }
};

/// s a + b
template <class T, int D>
RANKINE_FUNCTION Vector<T, D> add_scaled(const std::type_identity_t<T>& s, const Vector<T, D>& a,
                                         const Vector<T, D>& b) {
  return Vector<T, D>::of([&](int i) { return madd(s, a[i], b[i]); });
}

/// a·b + c
template <class T, int D>
RANKINE_FUNCTION T inner(const Vector<T, D>& a, const Vector<T, D>& b,
                         std::type_identity_t<T> c = T(0)) {
  RANKINE_UNROLL
  for (int i = 0; i < D; ++i) c = madd(a[i], b[i], c);
  return c;
}

}  // namespace rankine::remap
