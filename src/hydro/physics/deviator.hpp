// A solid's stress deviator: Hooke's law in Jaumann's rate form, with a radial return to von
// Mises's yield surface. docs/physics.md has the formulas.
#pragma once

#include "hydro/physics/pressure.hpp"
#include "hydro/physics/strength.hpp"

namespace rankine {

template <class T>
RANKINE_FUNCTION Matrix3<T> deviatoric_part(const Matrix3<T>& a) {
  return a - Matrix3<T>::diagonal(T(1.0 / 3) * trace(a));
}

/// The strength of a cell's material, in its present state.
template <class T>
struct CellStrength {
  T modulus{0};    ///< G
  T yield{0};      ///< Y
  T hardening{0};  ///< Y′
};

/// `table` has an entry for each of the `materials`.
template <class T>
RANKINE_FUNCTION CellStrength<T> cell_strength(const T& material, const Matrix3<T>& strain_rate,
                                               const T& plastic_strain,
                                               const ThermalState<T>& thermal,
                                               const Strength* table, const EosTable& materials) {
  const Matrix3<T> shear = deviatoric_part(strain_rate);
  const T shear_squared = T(2.0 / 3) * contract_symmetric(shear, shear);
  CellStrength<T> found;
  RANKINE_KEEP_ROLLED
  for (int m = 0; m < materials.size; ++m) {
    const auto here = material == T(m);
    if (!any(here)) continue;
    const T yield = table[m].yield_at(plastic_strain, shear_squared, materials.entries[m], thermal);
    found = {select(here, T(table[m].shear_modulus), found.modulus),
             select(here, yield, found.yield),
             select(here, T(table[m].hardening), found.hardening)};
  }
  return found;
}

/// The fastest wave in a cell that has the specific volume v. One that has torn carries no shear.
template <class T>
RANKINE_FUNCTION WaveSpeed<T> longitudinal_wave(const CellPressure<T>& gas, const T& shear_modulus,
                                                const T& v) {
  const T shear_speed_squared = select(gas.cohesion > T(0), shear_modulus * v, T(0));
  return WaveSpeed<T>::from_square(madd(T(4.0 / 3), shear_speed_squared, gas.sound.squared));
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

/// The deviator after a time τ at the velocity gradient L, if the solid does not yield.
template <class T>
RANKINE_FUNCTION Matrix3<T> trial_deviator(const Matrix3<T>& deviator, const Matrix3<T>& gradient,
                                           const T& shear_modulus, const T& tau) {
  // The gradient was taken half a step ahead of its velocities, which would strain a spinning body.
  const Matrix3<T> corrected = madd(T(0.5) * tau, gradient * gradient, gradient);
  const Matrix3<T> half = (shear_modulus * tau) * deviatoric_part(symmetric_part(corrected));
  const Matrix3<T> rotation = rotation_of(tau * corrected);
  // Half of the change turns with the old stress. Otherwise a spin would feed the cell's vibration.
  return from_upper_triangle(rotation * (deviator + half) * transpose(rotation) + half);
}

template <class T>
struct PlasticFlow {
  T kept;    ///< The share of the trial stress that is left.
  T strain;  ///< Δε
};

/// Returns von Mises's trial stress σ to the yield surface, which shrinks with the cohesion. The
/// opening of a gap is no plastic strain.
template <class T>
RANKINE_FUNCTION PlasticFlow<T> radial_return(const T& stress, const CellStrength<T>& strength,
                                              const T& cohesion) {
  const T yield = cohesion * strength.yield;
  const auto yields = stress > yield;
  const T hardening = cohesion * strength.hardening;
  const T stiffness = madd(T(3), strength.modulus, hardening);
  const T scale = T(1) / select(yields, stress * stiffness, T(1));
  return {select(yields, scale * madd(T(3) * strength.modulus, yield, hardening * stress), T(1)),
          select(yields, cohesion * (stress - yield) * (stress * scale), T(0))};
}

}  // namespace rankine
