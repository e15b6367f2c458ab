// Equations of state, generic in the number type.
#pragma once

#include <limits>

#include "accel/scalar.hpp"

namespace rankine {

template <class T>
struct Thermodynamics {
  T pressure;
  T sound_speed_squared;  ///< Negative in a state that the material cannot sustain.
  /// δ. It falls from 1 to 0 as the material is stretched past its greatest tension, and tears.
  T cohesion = T(1);
};

struct Eos {
  enum class Kind { ideal_gas, stiffened_gas, mie_gruneisen };

  Kind kind = Kind::ideal_gas;
  Real gamma = 0;  ///< The adiabatic index of a gas, or a solid's Grüneisen parameter at rho0.
  Real p_inf = 0;
  Real rho0 = 0;
  Real c0 = 0;
  Real s = 0;

  /// The greatest tension that a liquid or a solid bears, as a pressure.
  Real min_pressure = std::numeric_limits<Real>::lowest();

  /// The caller has both the density and its inverse v, which saves a division.
  template <class T>
  RANKINE_FUNCTION Thermodynamics<T> at(const T& density, const T& v, const T& energy) const {
    if (kind == Kind::ideal_gas) return ideal_gas(density, energy);
    if (kind == Kind::stiffened_gas) return stiffened_gas(density, v, energy);
    return mie_gruneisen(v, energy);
  }

  /// The specific energy that gives this pressure. Each pressure here is linear in the energy.
  double energy_at(double density, double pressure) const {
    const double slope = kind == Kind::mie_gruneisen ? gamma * rho0 : (gamma - 1.0) * density;
    Eos without_floor = *this;
    without_floor.min_pressure = Eos().min_pressure;
    return (pressure - without_floor.at(density, 1 / density, 0.0).pressure) / slope;
  }

  /// The pressure after a small change of the specific volume to `v`, whose work is predicted.
  RANKINE_FUNCTION Real pressure_after(Real v, Real change, Real energy) const {
    return at(1 / v, v, madd(-change, at(1 / v, v, energy).pressure, energy)).pressure;
  }

  /// No state of the material has a lower pressure.
  double least_pressure() const {
    return kind == Kind::mie_gruneisen ? min_pressure
                                       : greater(min_pressure, p_inf > 0 ? -p_inf : Real(0));
  }

  RANKINE_FUNCTION bool can_tear() const {
    return kind != Kind::ideal_gas && min_pressure > std::numeric_limits<Real>::lowest();
  }

  /// The density at which the pressure becomes infinite, if there is one.
  RANKINE_FUNCTION double densest() const {
    return kind == Kind::mie_gruneisen && s > 1 ? rho0 * s / (s - 1.0) : HUGE_VAL;
  }

 private:
  template <class T>
  RANKINE_FUNCTION Thermodynamics<T> ideal_gas(const T& density, const T& energy) const {
    const T p_over_rho = T(gamma - 1) * greater(T(0), energy);
    return {density * p_over_rho, T(gamma) * p_over_rho};
  }

  /// Water undershoots into tension, so by default it never tears.
  template <class T>
  RANKINE_FUNCTION Thermodynamics<T> stiffened_gas(const T& density, const T& v,
                                                   const T& energy) const {
    const T pressure = madd(T(gamma - 1) * density, energy, T(-gamma * p_inf));
    return with_tearing<T>({pressure, T(gamma) * (pressure + T(p_inf)) * v}, gamma * p_inf,
                           T(gamma - 1) * energy);
  }

  /// About the Hugoniot U = c0 + s u, linear in tension, with density × Grüneisen constant.
  template <class T>
  RANKINE_FUNCTION Thermodynamics<T> mie_gruneisen(const T& v, const T& energy) const {
    const T strain = madd(T(-rho0), v, T(1));
    const T stiffening = T(s) * greater(T(0), strain);
    const T gain = T(1) / greater(T(0), T(1) - stiffening);  // Infinite past densest().
    const T modulus = T(rho0 * c0 * c0) * gain * gain;
    const T hugoniot = modulus * strain;
    const T hugoniot_slope = modulus * gain * (T(1) + stiffening);
    const T share = madd(T(-gamma / 2), strain, T(1));
    const T pressure = madd(hugoniot, share, T(gamma * rho0) * energy);
    const T slope = madd(hugoniot_slope, share, T(gamma) * madd(T(-0.5), hugoniot, pressure));
    return with_tearing<T>({pressure, T(rho0) * v * v * slope}, rho0 * c0 * c0, T(c0 * c0));
  }

  /// Past its greatest tension a material tears, and the tension fades over as much stretch again.
  /// It is then a gap and some relaxed material, whose speed of sound it keeps.
  template <class T>
  RANKINE_FUNCTION Thermodynamics<T> with_tearing(const Thermodynamics<T>& whole, Real bulk_modulus,
                                                  const T& relaxed_speed_squared) const {
    const auto tears = whole.pressure < T(min_pressure);
    if (!any(tears)) [[likely]]
      return whole;
    // A material that bears no tension still tears over a strain that is well above rounding.
    constexpr Real least_strain = 1e-6;
    const T fade(greater(-min_pressure, least_strain * bulk_modulus));
    const T cohesion = greater(T(1) + (whole.pressure - T(min_pressure)) / fade, T(0));
    // Adding zero keeps a gap's pressure from being −0.
    return {select(tears, madd(cohesion, T(min_pressure), T(0)), whole.pressure),
            select(tears, relaxed_speed_squared, whole.sound_speed_squared),
            select(tears, cohesion, T(1))};
  }
};

/// The materials of a problem, as a kernel sees them.
struct EosTable {
  Eos first;  ///< A copy, which a GPU has at hand without reading memory.
  const Eos* entries;
  int size;

  /// Returns `evaluate(eos)` for the material. Lanes may hold different materials, so each one that
  /// is present is evaluated for all.
  template <class T, class Evaluate>
  RANKINE_FUNCTION Thermodynamics<T> apply(const T& material, const Evaluate& evaluate) const {
    Thermodynamics<T> result = evaluate(first);
    RANKINE_KEEP_ROLLED
    for (int m = 1; m < size; ++m) {
      const auto here = material == T(m);
      if (!any(here)) continue;
      const Thermodynamics<T> other = evaluate(entries[m]);
      result = {select(here, other.pressure, result.pressure),
                select(here, other.sound_speed_squared, result.sound_speed_squared),
                select(here, other.cohesion, result.cohesion)};
    }
    return result;
  }
};

}  // namespace rankine
