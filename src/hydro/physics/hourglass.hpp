// Hourglass control damps the motions of the corners that change no strain, and that therefore meet
// neither pressure nor viscosity.
#pragma once

#include "hydro/physics/lengths.hpp"
#include "hydro/physics/scheme.hpp"

namespace rankine {

/// The damping coefficient m ν/N². The rate ν is capped, so that one step cannot remove more than
/// all of the hourglass motion, even from a distorted cell.
template <std::size_t N, class T>
RANKINE_FUNCTION T hourglass_damping(const CellLengths<T>& lengths, const T& mass,
                                     const T& sound_speed, const T& velocity_jump,
                                     const Scheme& scheme, const T& dt) {
  T damping_rate =
      T(scheme.hourglass) * madd(T(6), velocity_jump, sound_speed) * lengths.per_thickness;
  const T per_cap = dt * greater(lengths.distortion - T(dimension_with<N> - 1), T(1));
  if (const auto is_capped = damping_rate * per_cap > T(1); any(is_capped))
    damping_rate = select(is_capped, T(1) / per_cap, damping_rate);
  return T(1.0 / (N * N)) * mass * damping_rate;
}

}  // namespace rankine
