#pragma once

#include "hydro/eos.hpp"
#include "hydro/physics/cell_motion.hpp"
#include "hydro/physics/cell_state.hpp"

namespace rankine {

template <class T>
struct WaveSpeed {
  T squared;
  T speed;

  RANKINE_FUNCTION static WaveSpeed from_square(const T& squared) {
    return {squared, root(squared)};
  }
};

template <class T>
struct CellPressure {
  T density;
  T pressure;  ///< At the middle of the step.
  WaveSpeed<T> sound;
  T cohesion = T(1);  ///< δ, which is 0 in a cell that has torn.
};

/// The energy is that of the step's start, so this first predicts it at the middle of the step,
/// from half a step of p dV work.
template <class T, std::size_t N>
RANKINE_FUNCTION CellPressure<T> cell_pressure(const CellMotion<T, N>& cell,
                                               const CellState<T>& state, const EosTable& materials,
                                               const T& dt) {
  const T density = state.mass * cell.per_volume;
  const T v = cell.volume * state.per_mass;
  const auto found = materials.apply(state.material, [&](const Eos& eos) -> Thermodynamics<T> {
    const Thermodynamics<T> start = eos.at(density, v, state.energy);
    const T energy = madd(T(-0.5) * dt * start.pressure, cell.divergence * v, state.energy);
    const Thermodynamics<T> middle = eos.at(density, v, energy);
    return {middle.pressure, start.sound_speed_squared, middle.cohesion};
  });
  return {density, found.pressure,
          WaveSpeed<T>::from_square(greater(T(0), found.sound_speed_squared)), found.cohesion};
}

}  // namespace rankine
