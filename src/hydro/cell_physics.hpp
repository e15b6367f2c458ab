// The physics of one cell, which both cycles call. Each part is a pure function in hydro/physics/,
// and docs/scheme.md derives it with the same letters. The number type T is a scalar or a CPU
// vector, and N is the number of corners: 4 or 8.
#pragma once

#include "hydro/physics/forces.hpp"
#include "hydro/physics/hourglass.hpp"
#include "hydro/physics/step_limit.hpp"
#include "hydro/physics/viscosity.hpp"

namespace rankine {

/// What all cells share in one cycle.
struct CellParameters {
  EosTable materials;
  Scheme scheme;
  Real per_cfl;
  Real dt;
  Real tangling_limit;         ///< A cell whose distortion exceeds this is about to tangle.
  Real supported_gravity = 0;  ///< The size of the acceleration that the boundaries hold up.
};

template <class T>
struct CellResponse {
  CellStress<T> stress;
  T step_rate;  ///< One over the longest stable step. It is infinite if the cell has broken down.
};

/// The stress with which a cell answers its motion, and the limit that it sets on the time step.
/// `wave` is the fastest one, which only in a mixed cell is not sound.
template <class T, std::size_t N>
RANKINE_FUNCTION CellResponse<T> cell_response(const CellMotion<T, N>& cell,
                                               const CellState<T>& state,
                                               const CellLengths<T>& lengths,
                                               const CellPressure<T>& gas, const WaveSpeed<T>& wave,
                                               const CellParameters& parameters) {
  const Scheme& scheme = parameters.scheme;
  const T dt(parameters.dt);
  const CellViscosity<T> viscosity = cell_viscosity(cell, state, lengths, gas, wave, scheme, dt);
  const T damping = hourglass_damping<N>(
      lengths, state.mass,
      damping_speed(cell, lengths, gas.sound.speed, parameters.supported_gravity),
      viscosity.velocity_jump, scheme, dt);
  return {{gas.pressure + viscosity.pressure, viscosity.coefficient, damping, viscosity.isotropy},
          step_rate(cell, lengths, viscosity.signal_speed, parameters.per_cfl,
                    T(parameters.tangling_limit))};
}

template <class T, std::size_t N>
RANKINE_FUNCTION CellResponse<T> cell_response(const CellMotion<T, N>& cell,
                                               const CellState<T>& state,
                                               const CellLengths<T>& lengths,
                                               const CellPressure<T>& gas,
                                               const CellParameters& parameters) {
  return cell_response(cell, state, lengths, gas, gas.sound, parameters);
}

}  // namespace rankine
