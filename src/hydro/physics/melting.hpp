// How near a solid is to melting. docs/physics.md has the formulas.
#pragma once

#include "accel/simd/elementary.hpp"
#include "hydro/eos.hpp"

namespace rankine {

/// Whether the equation has a reference state, and so an isentrope above which energy is heat.
RANKINE_FUNCTION bool has_isentrope(const Eos& eos) { return eos.kind == Eos::Kind::mie_gruneisen; }

/// The energy of a Mie-Grüneisen solid that was compressed by η = 1 − ρ₀/ρ without being heated.
template <class T>
RANKINE_FUNCTION T isentrope_energy(const Eos& eos, const T& compression) {
  // Gauss's rule with three points errs by under 9 K in copper, up to where a shock melts it.
  constexpr double offset = 0.3872983346207417;  // √(3/20)
  T sum(0);
  RANKINE_KEEP_ROLLED
  for (int point = -1; point <= 1; ++point) {
    const T z = T(0.5 + point * offset) * compression;
    const T softness = madd(T(-eos.s), z, T(1));
    const T slope = z * madd(T(-eos.gamma / 2), z, T(1)) *
                    portable::exp(T(eos.gamma) * (compression - z)) / (softness * softness);
    sum = madd(T(point == 0 ? 8.0 / 18 : 5.0 / 18), slope, sum);
  }
  return T(eos.c0 * eos.c0) * compression * sum;
}

/// What a solid's temperature is found from. All three are per unit mass.
template <class T>
struct ThermalState {
  T volume;
  T energy;
  T plastic_work;
};

struct Melting {
  Real per_specific_heat = 0;
  Real room_temperature = 0;
  Real melt_temperature = 0;  ///< At the reference density.

  /// T*, which runs from 0 at room temperature to 1 at melting.
  template <class T>
  RANKINE_FUNCTION T homologous_temperature(const Eos& eos, const ThermalState<T>& state) const {
    const T room(room_temperature);
    T temperature = madd(T(per_specific_heat), state.plastic_work, room);
    T melt(melt_temperature);
    if (has_isentrope(eos)) {
      const T compression = greater(madd(T(-eos.rho0), state.volume, T(1)), T(0));
      const T warming = portable::exp(T(eos.gamma) * compression);
      temperature = madd(T(per_specific_heat), state.energy - isentrope_energy(eos, compression),
                         warming * room);
      // Lindemann's law.
      melt = melt * warming * warming * portable::pow(T(1) - compression, T(2.0 / 3));
    }
    return select(temperature < melt, greater((temperature - room) / (melt - room), T(0)), T(1));
  }
};

}  // namespace rankine
