// A material's shear modulus and flow stress. docs/physics.md has the formulas.
#pragma once

#include <limits>

#include "hydro/physics/melting.hpp"

namespace rankine {

/// A fluid has no shear modulus, and an elastic solid has the default yield stress.
struct Strength {
  Real shear_modulus = 0;
  Real yield_stress = std::numeric_limits<Real>::max();
  Real hardening = 0;  ///< The slope of the yield stress against the plastic strain.

  /// Y = (A + B εⁿ)(1 + C ln ε̇/ε̇₀)(1 − T*ᵐ), where A is the yield stress above.
  struct JohnsonCook {
    Real b = 0;
    Real n = 0;
    Real c = 0;
    Real m = 0;
    Real per_reference_rate = 0;
    Melting melting{};

    RANKINE_FUNCTION bool applies() const { return n > 0; }
  } johnson_cook{};

  /// `shear_squared` is the square of the equivalent strain rate ε̇.
  template <class T>
  RANKINE_FUNCTION T yield_at(const T& plastic_strain, const T& shear_squared, const Eos& eos,
                              const ThermalState<T>& thermal) const {
    const JohnsonCook& law = johnson_cook;
    if (!law.applies()) return madd(T(hardening), plastic_strain, T(yield_stress));
    const T hardened = madd(T(law.b), portable::pow(plastic_strain, T(law.n)), T(yield_stress));
    const T rate = portable::log(greater(T(law.per_reference_rate) * root(shear_squared), T(1)));
    const T temperature = law.melting.homologous_temperature(eos, thermal);
    const T softened =
        select(temperature < T(1), T(1) - portable::pow(temperature, T(law.m)), T(0));
    return hardened * madd(T(law.c), rate, T(1)) * greater(softened, T(0));
  }
};

}  // namespace rankine
