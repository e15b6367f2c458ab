// A solid's hourglass modes bend and twist its cells, and meet an elastic stress that varies across
// the cell. As in Pian's hybrid elements, the part that varies along one of the cell's axes is a
// plane stress in the other two. So one cell is a beam or a plate, and does not lock. The
// components are taken along the cell's own axes, and so turn with it. docs/physics.md has the
// formulas.
#pragma once

#include <array>

#include "hydro/physics/forces.hpp"

namespace rankine {

/// A symmetric tensor in the plane of the cell's axes a and b.
template <class T>
struct PlaneTensor {
  T aa, bb, ab;
};

/// Hooke's law in plane stress, over one step: Δσ = shear (D + poisson tr D I), for a rate D.
template <class T>
struct PlaneStress {
  T shear;    ///< 2Gτ
  T poisson;  ///< ν/(1 − ν)

  /// Strains a plate whose axes have the scalar products `metric`. `rate` has covariant components,
  /// and `stress` contravariant ones. Returns the square of von Mises's stress.
  RANKINE_FUNCTION T strain_plate(const PlaneTensor<T>& metric, const PlaneTensor<T>& rate,
                                  PlaneTensor<T>& stress) const {
    const T per_determinant = T(1) / madd(metric.aa, metric.bb, -(metric.ab * metric.ab));
    const PlaneTensor<T> inverse{per_determinant * metric.bb, per_determinant * metric.aa,
                                 -(per_determinant * metric.ab)};
    Product change = product(inverse, rate);
    const T swelling = poisson * (change.aa + change.bb);
    change.aa = change.aa + swelling;
    change.bb = change.bb + swelling;
    stress = {madd(shear, madd(change.aa, inverse.aa, change.ab * inverse.ab), stress.aa),
              madd(shear, madd(change.bb, inverse.bb, change.ba * inverse.ab), stress.bb),
              madd(shear, madd(change.aa, inverse.ab, change.ab * inverse.bb), stress.ab)};
    const Product s = product(stress, metric);
    return madd(T(3) * s.ab, s.ba, madd(s.aa - s.bb, s.aa, s.bb * s.bb));
  }

  /// The same for fibres along one axis, which cannot narrow within the plate. When they flow, the
  /// stress that holds their width is half of their own, so von Mises's is √3/2 of that.
  RANKINE_FUNCTION T strain_fibres(const T& metric, const T& rate, T& stress) const {
    stress = madd(madd(shear, poisson, shear), rate / (metric * metric), stress);
    return T(0.75) * (stress * metric) * (stress * metric);
  }

 private:
  struct Product {
    T aa, ab, ba, bb;
  };
  RANKINE_FUNCTION static Product product(const PlaneTensor<T>& p, const PlaneTensor<T>& q) {
    const T shears = p.ab * q.ab;
    return {madd(p.aa, q.aa, shears), madd(p.aa, q.ab, p.ab * q.bb), madd(p.ab, q.aa, p.bb * q.ab),
            madd(p.bb, q.bb, shears)};
  }
};

/// `longitudinal` is the modulus K + 4G/3. The hourglass modes of a distorted cell are faster than
/// its sound, so such a cell is softened to keep the time step stable.
template <std::size_t N, class T>
RANKINE_FUNCTION PlaneStress<T> plane_stress(const T& shear_modulus, const T& longitudinal,
                                             const CellLengths<T>& lengths, const T& tau) {
  T shear = T(2) * shear_modulus * tau;
  const T excess = lengths.distortion - T(dimension_with<N>);
  if (any(excess > T(1))) [[unlikely]]
    shear = shear / greater(excess, T(1));
  const T ratio = T(2) * shear_modulus / select(longitudinal > T(0), longitudinal, T(1));
  return {shear, T(1) - ratio};
}

/// The modes of the midstep positions, with the axes along which the hourglass velocities are
/// taken. Those belong to the step's start, and removing the mean spin from them turns them back by
/// half a step more. If the axes did not match, a spin would feed the bending.
template <class T, std::size_t N>
RANKINE_FUNCTION Modes<T, N> turned_back(Modes<T, N> x, const Matrix3<T>& gradient, const T& dt) {
  const Matrix3<T> back = madd(-dt, gradient, Matrix3<T>::diagonal(T(1)));
  RANKINE_UNROLL
  for (std::size_t m = 1; m < N; ++m) {
    if (!is_hourglass_mode(m)) x[m] = apply<N>(back, x[m]);
  }
  return x;
}

/// A section is wholly plastic when its moment is that of a linear stress of 1.5 Y at its faces.
/// This is one over the square of that shape factor.
inline constexpr double hinge_weight = 1 / (1.5 * 1.5);
/// The mean of ξ² across a cell, where ξ runs from −1 to 1.
inline constexpr double second_moment = 1.0 / 3;

/// The bending stresses of a cell, at its faces. In each geometry:
///  - `strain` advances them elastically, and returns what they add to the square of von Mises's
///    stress;
///  - `add_forces` adds their forces on the hourglass modes, for a cell of this volume.
/// CellMotion's `hourglass_velocity` is −r, which explains the signs.
template <Geometry G, class T>
struct Bending;

template <class T>
struct Bending<Geometry::planar, T> {
  std::array<T, 2> stresses;  ///< ii_j and jj_i, in the names of state/fields.hpp.

  RANKINE_FUNCTION T strain(const Modes<T, 4>& x, const Modes<T, 4>& /*u*/,
                            const Modes<T, 4>& hourglass_velocity, const PlaneStress<T>& law) {
    T squared(0);
    RANKINE_UNROLL
    for (std::size_t a = 0; a < 2; ++a) {
      const Vector3<T>& axis = x[1U << a];
      squared = squared + law.strain_fibres(dot_in<4>(axis, axis),
                                            -dot_in<4>(axis, hourglass_velocity[3]), stresses[a]);
    }
    return T(hinge_weight) * squared;
  }

  RANKINE_FUNCTION void add_forces(const Modes<T, 4>& x, const T& volume,
                                   Modes<T, 4>& forces) const {
    const T weight = T(-second_moment) * volume;
    forces[3] = madd(weight * stresses[0], x[1], madd(weight * stresses[1], x[2], forces[3]));
  }
};

/// A ring's third axis is its hoop, whose strain varies across the section when a disc is dished.
template <class T>
struct Bending<Geometry::axisymmetric, T> {
  std::array<T, 4> stresses;  ///< ii_j, jj_i, kk_j and kk_i.

  RANKINE_FUNCTION T strain(const Modes<T, 4>& x, const Modes<T, 4>& u,
                            const Modes<T, 4>& hourglass_velocity, const PlaneStress<T>& law) {
    T squared(0);
    RANKINE_UNROLL
    for (std::size_t a = 0; a < 2; ++a) {
      const Vector3<T>& axis = x[1U << a];
      PlaneTensor<T> stress{stresses[a], stresses[2 + a], T(0)};
      squared = squared + law.strain_plate({dot_in<4>(axis, axis), T(1), T(0)},
                                           {-dot_in<4>(axis, hourglass_velocity[3]),
                                            hoop_rate(x, u, 2U >> a), T(0)},
                                           stress);
      stresses[a] = stress.aa;
      stresses[2 + a] = stress.bb;
    }
    return T(hinge_weight) * squared;
  }

  RANKINE_FUNCTION void add_forces(const Modes<T, 4>& x, const T& volume,
                                   Modes<T, 4>& forces) const {
    Bending<Geometry::planar, T>{{stresses[0], stresses[1]}}.add_forces(x, volume, forces);
  }

  /// The hoop stresses act on the other modes.
  RANKINE_FUNCTION void add_hoop_forces(const Modes<T, 4>& x, const Modes<T, 4>& u, const T& volume,
                                        CellForces<T, 4>& forces) const {
    const T per_radius = T(1) / x[0].x;
    RANKINE_UNROLL
    for (std::size_t a = 0; a < 2; ++a) {
      const std::size_t m = 2U >> a;
      const T moment = T(-second_moment) * volume * stresses[2 + a];
      Modes<T, 4>& f = forces.on_modes;
      f[m].x = madd(moment, per_radius, f[m].x);
      f[0].x = madd(-moment * per_radius, x[m].x * per_radius, f[0].x);
      forces.own_power = madd(moment, hoop_rate(x, u, m), forces.own_power);
    }
  }

 private:
  /// The slope of u_r/r along the axis of the linear mode m.
  RANKINE_FUNCTION static T hoop_rate(const Modes<T, 4>& x, const Modes<T, 4>& u, std::size_t m) {
    const T per_radius = T(1) / x[0].x;
    return per_radius * madd(-(u[0].x * per_radius), x[m].x, u[m].x);
  }
};

template <class T>
struct Bending<Geometry::spatial, T> {
  /// For each axis c, with a and b as the next two in turn: aa_c, bb_c, ab_c and cc_ab.
  std::array<T, 12> stresses;

  RANKINE_FUNCTION T strain(const Modes<T, 8>& x, const Modes<T, 8>& /*u*/,
                            const Modes<T, 8>& hourglass_velocity, const PlaneStress<T>& law) {
    const Modes<T, 8>& r = hourglass_velocity;
    T plates(0);
    T fibres(0);
    RANKINE_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto [a, b, c] = modes_from(axis);
      T* const own = &stresses[4 * axis];
      PlaneTensor<T> stress{own[0], own[1], own[2]};
      plates = plates + law.strain_plate({dot(x[a], x[a]), dot(x[b], x[b]), dot(x[a], x[b])},
                                         {-dot(x[a], r[a | c]), -dot(x[b], r[b | c]),
                                          T(-0.5) * (dot(x[a], r[b | c]) + dot(x[b], r[a | c]))},
                                         stress);
      own[0] = stress.aa, own[1] = stress.bb, own[2] = stress.ab;
      fibres = fibres + law.strain_fibres(dot(x[c], x[c]), -dot(x[c], r[7]), own[3]);
    }
    return T(hinge_weight) * madd(T(hinge_weight), fibres, plates);
  }

  RANKINE_FUNCTION void add_forces(const Modes<T, 8>& x, const T& volume,
                                   Modes<T, 8>& forces) const {
    const T weight = T(-second_moment) * volume;
    RANKINE_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto [a, b, c] = modes_from(axis);
      const T* const own = &stresses[4 * axis];
      const T twist = weight * own[2];
      forces[a | c] = madd(weight * own[0], x[a], madd(twist, x[b], forces[a | c]));
      forces[b | c] = madd(weight * own[1], x[b], madd(twist, x[a], forces[b | c]));
      forces[7] = madd(T(second_moment) * weight * own[3], x[c], forces[7]);
    }
  }

 private:
  struct LinearModes {
    std::size_t a, b, c;
  };
  RANKINE_FUNCTION static constexpr LinearModes modes_from(std::size_t axis) {
    return {1U << (axis + 1) % 3, 1U << (axis + 2) % 3, 1U << axis};
  }
};

}  // namespace rankine
