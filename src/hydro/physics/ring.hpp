// The geometry of a ring: a quadrilateral that is revolved about the y axis, with x as its radius.
// Everything is weighted by volume. docs/physics.md derives it.
#pragma once

#include <numbers>

#include "hydro/physics/cell_geometry.hpp"

namespace rankine {

/// Integrals of the four modes' shape functions N over a ring.
template <class T>
struct Ring {
  Modes<T, 4> beta;        ///< β = ∫ ∇N dV
  std::array<T, 4> hoop;   ///< a = ∫ N/r dV
  std::array<T, 4> share;  ///< ∫ N dV
  T volume;
};

template <class T, int D>
RANKINE_FUNCTION Ring<T> ring_of(const Modes<T, 4, D>& x) {
  const auto area = [&](int a, int b) { return madd(x[a].x, x[b].y, -(x[a].y * x[b].x)); };
  const auto turned = [&](int m) { return Vector3<T>{x[m].y, -x[m].x, T(0)}; };
  // Each mode is four times a coefficient of the bilinear map, whose Jacobian is linear.
  const T full_turn(2 * std::numbers::pi / 16);
  const T third(1.0 / 3);
  const T ninth(1.0 / 9);
  const std::array<T, 4> r{x[0].x, x[1].x, x[2].x, x[3].x};

  Ring<T> ring;
  ring.beta[0] = {T(0), T(0), T(0)};
  ring.beta[1] = full_turn * madd(r[0], turned(2), third * r[1] * turned(3));
  ring.beta[2] = -full_turn * madd(r[0], turned(1), third * r[2] * turned(3));
  ring.beta[3] = full_turn * third * (r[2] * turned(2) - r[1] * turned(1));
  const auto& a = ring.hoop = {full_turn * area(1, 2), full_turn * third * area(1, 3),
                               full_turn * third * area(3, 2), T(0)};
  ring.volume = madd(r[2], a[2], madd(r[1], a[1], r[0] * a[0]));
  ring.share = {T(0.25) * ring.volume,
                T(0.25) * madd(third, madd(r[1], a[0], r[3] * a[2]), r[0] * a[1]),
                T(0.25) * madd(third, madd(r[2], a[0], r[3] * a[1]), r[0] * a[2]),
                T(0.25) * madd(third, madd(r[1], a[2], r[2] * a[1]), ninth * r[3] * a[0])};
  return ring;
}

/// Each corner's share of a ring's mass. The four add up to 1.
template <class T>
RANKINE_FUNCTION std::array<T, 4> corner_shares(const Ring<T>& ring) {
  const auto& s = ring.share;
  const T per_volume = T(1) / ring.volume;
  return {
      per_volume * ((s[0] - s[1]) - (s[2] - s[3])), per_volume * ((s[0] + s[1]) - (s[2] + s[3])),
      per_volume * ((s[0] + s[1]) + (s[2] + s[3])), per_volume * ((s[0] - s[1]) + (s[2] - s[3]))};
}

/// The factor by which revolving an edge multiplies the share of its area at the end `own`.
template <class T>
RANKINE_FUNCTION T revolved(const T& own_radius, const T& other_radius) {
  return T(2 * std::numbers::pi / 3) * (T(2) * own_radius + other_radius);
}

}  // namespace rankine
