// The strength of a solid: Hooke's law in Jaumann's rate form, with a radial return to von Mises's
// yield surface. docs/physics.md has the formulas.
#pragma once

#include <limits>

#include "accel/real3x3.hpp"
#include "accel/simd/elementary.hpp"

namespace rankine {

/// A fluid has no shear modulus, and an elastic solid has the default yield stress.
struct Strength {
  Real shear_modulus = 0;
  Real yield_stress = std::numeric_limits<Real>::max();
  Real hardening = 0;  ///< The slope of the yield stress against the plastic strain.

  /// Y = (A + B εⁿ)(1 + C ln ε̇/ε̇₀)(1 − T*ᵐ), where A is the yield stress above.
  struct JohnsonCook {
    Real b = 0;
    Real n = 0;  ///< It is zero for a solid that does not follow this law.
    Real c = 0;
    Real m = 0;
    Real per_reference_rate = 0;
    Real per_melting_work = 0;  ///< One over the plastic work per unit mass that makes T* equal 1.
  } johnson_cook{};

  template <class T>
  RANKINE_FUNCTION T yield_at(const T& plastic_strain, const T& strain_rate,
                              const T& plastic_work) const {
    const JohnsonCook& law = johnson_cook;
    if (law.n == 0) return madd(T(hardening), plastic_strain, T(yield_stress));
    const T hardened = madd(T(law.b), portable::pow(plastic_strain, T(law.n)), T(yield_stress));
    const T rate = portable::log(greater(T(law.per_reference_rate) * strain_rate, T(1)));
    const T melted = portable::pow(lesser(T(law.per_melting_work) * plastic_work, T(1)), T(law.m));
    return hardened * madd(T(law.c), rate, T(1)) * greater(T(1) - melted, T(0));
  }
};

/// What a solid cell remembers. It belongs to the middle of a step.
template <class T>
struct SolidState {
  Matrix3<T> deviator;  ///< S
  T plastic_strain;
  T plastic_work;  ///< Per unit mass.
};

template <class T>
RANKINE_FUNCTION Matrix3<T> deviatoric_part(const Matrix3<T>& a) {
  return a - Matrix3<T>::diagonal(T(1.0 / 3) * trace(a));
}

/// Cayley's rotation (I − W/2)⁻¹ (I + W/2), where W is the skew part of `turn`.
template <class T>
RANKINE_FUNCTION Matrix3<T> rotation_of(const Matrix3<T>& turn) {
  const Vector3<T> w =
      T(0.25) * Vector3<T>{turn.z.y - turn.y.z, turn.x.z - turn.z.x, turn.y.x - turn.x.y};
  const T squared = dot(w, w);
  const Matrix3<T> skew{{T(0), -w.z, w.y}, {w.z, T(0), -w.x}, {-w.y, w.x, T(0)}};
  return (T(1) / (T(1) + squared)) *
         madd(T(2), outer_add(w, w, skew), Matrix3<T>::diagonal(T(1) - squared));
}

/// Advances the solid over the time τ, in which its velocity gradient is L, and returns its shear
/// modulus. `material` is an index into the `size` entries of the table.
template <class T>
RANKINE_FUNCTION T strain_solid(SolidState<T>& solid, const Matrix3<T>& gradient, const T& tau,
                                const T& specific_volume, const T& material, const Strength* table,
                                int size) {
  // The gradient was taken half a step ahead of its velocities, which would strain a spinning body.
  const Matrix3<T> corrected = madd(T(0.5) * tau, gradient * gradient, gradient);
  const Matrix3<T> shear = deviatoric_part(symmetric_part(corrected));
  const T rate = root(T(2.0 / 3) * contract_symmetric(shear, shear));

  T modulus(0);
  T hardening(0);
  T yield(0);
  RANKINE_KEEP_ROLLED
  for (int m = 0; m < size; ++m) {
    const auto here = material == T(m);
    if (!any(here)) continue;
    modulus = select(here, T(table[m].shear_modulus), modulus);
    hardening = select(here, T(table[m].hardening), hardening);
    yield = select(here, table[m].yield_at(solid.plastic_strain, rate, solid.plastic_work), yield);
  }

  const Matrix3<T> rotation = rotation_of(tau * corrected);
  const Matrix3<T> trial = from_upper_triangle(
      madd(T(2) * modulus * tau, shear, rotation * solid.deviator * transpose(rotation)));
  const T stress = root(T(1.5) * contract_symmetric(trial, trial));
  const auto yields = stress > yield;
  const T strain_per_stress = select(yields, stress - yield, T(0)) /
                              select(yields, stress * madd(T(3), modulus, hardening), T(1));
  const T kept = madd(T(-3) * modulus, strain_per_stress, T(1));
  const T strain = strain_per_stress * stress;
  solid = {kept * trial, solid.plastic_strain + strain,
           madd(kept * stress * strain, specific_volume, solid.plastic_work)};
  return modulus;
}

}  // namespace rankine
